package dev.gatun.codegen.source;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The engine's types, by name: the engine's own tests use the processor. */
public final class Api {
  public static final ClassName ARCHETYPE = component("Archetype");
  public static final ClassName CAPACITY = component("Capacity");
  public static final ClassName COLUMNS = component("Columns");
  public static final ClassName COMPONENT = component("Component");
  public static final ClassName DEFAULT = component("Default");
  public static final ClassName ENTITY_ID = component("EntityId");
  public static final ClassName EVENT = component("Event");
  public static final ClassName LENGTH = component("Length");
  public static final ClassName LOOKUP = component("Lookup");
  public static final ClassName MUT = component("Mut");
  public static final ClassName REF = component("Ref");
  public static final ClassName RESOURCE = component("Resource");
  public static final ClassName TRANSIENT = component("Transient");

  public static final ClassName ADDED = query("Added");
  public static final ClassName ANY_OF = query("AnyOf");
  public static final ClassName ANY_OF_ALL = ANY_OF.nestedClass("All");
  public static final ClassName CHANGED = query("Changed");
  public static final ClassName CHUNK = query("Chunk");
  public static final ClassName ENTITY_REF = query("EntityRef");
  public static final ClassName INCLUDING = query("Including");
  public static final ClassName OVER = query("Over");
  public static final ClassName QUERY = query("Query");
  public static final ClassName QUERY_ROW = query("QueryRow");
  public static final ClassName REMOVED = query("Removed");
  public static final ClassName ROW = query("Row");
  public static final ClassName WITH = query("With");
  public static final ClassName WITHOUT = query("Without");

  public static final ClassName BINS = system("Bins");
  public static final ClassName EACH = system("Each");
  public static final ClassName CLAIMS = system("Claims");
  public static final ClassName REACH = system("Reach");
  public static final ClassName SHUFFLED = system("Shuffled");
  public static final ClassName EACH_CELL = system("EachCell");
  public static final ClassName EACH_CHUNK = system("EachChunk");
  public static final ClassName EXPECTS = system("Expects");
  public static final ClassName HISTOGRAM = system("Histogram");
  public static final ClassName ONCE = system("Once");
  public static final ClassName AT = system("At");
  public static final ClassName PREVIOUS = system("Previous");
  public static final ClassName READ_ONLY = system("ReadOnly");

  public static final ClassName ARCHETYPE_DESCRIPTOR = spi("ArchetypeDescriptor");
  public static final ClassName COMPONENT_DESCRIPTOR = spi("ComponentDescriptor");
  public static final ClassName CURSOR = spi("Cursor");
  public static final ClassName DESCRIPTORS = spi("Descriptors");
  public static final ClassName FIELDS = spi("Fields");
  public static final ClassName GENERATED = spi("Generated");
  public static final ClassName CELLS = spi("Cells");
  public static final ClassName DEPOSITOR = spi("Depositor");
  public static final ClassName INTERPOLATION = spi("Interpolation");
  public static final ClassName LATTICE_VIEW_OF = spi("LatticeViewOf");
  public static final ClassName WINDOW = spi("Window");
  public static final ClassName LOCATOR = spi("Locator");
  public static final ClassName LOOP = spi("Loop");
  public static final ClassName RESOURCE_DESCRIPTOR = spi("ResourceDescriptor");
  public static final ClassName ROW_CURSOR = spi("RowCursor");
  public static final ClassName ROW_DESCRIPTOR = spi("RowDescriptor");
  public static final ClassName SYSTEM_DESCRIPTOR = spi("SystemDescriptor");
  public static final ClassName VIEW_KIND = spi("ViewKind");
  public static final ClassName VIEW_OF = spi("ViewOf");

  public static final ClassName ARCHETYPE_STORE =
      ClassName.get("dev.gatun.world", "ArchetypeStore");
  public static final ClassName LATTICE = ClassName.get("dev.gatun.lattice", "Lattice");
  public static final ClassName CELL = ClassName.get("dev.gatun.space", "Cell");
  public static final ClassName PLACES = ClassName.get("dev.gatun.space", "Places");
  public static final ClassName SPACE = ClassName.get("dev.gatun.space", "Space");
  public static final ClassName WORLD = ClassName.get("dev.gatun.world", "World");
  public static final ClassName OPTIONAL = ClassName.get(Optional.class);

  /** The annotations that choose the entities of a system or query. */
  public static final List<ClassName> FILTERS =
      List.of(WITH, WITHOUT, ANY_OF, ADDED, CHANGED, REMOVED, INCLUDING, OVER, EXPECTS);

  /** The tags that the engine declares, which have no generated code. */
  public static final Set<ClassName> BUILT_IN_TAGS =
      Set.of(component("Disabled"), component("Prefab"));

  /** The annotations that say when and where a system runs. */
  public static final List<ClassName> SCHEDULING =
      Stream.of(
              "After",
              "Before",
              "DisjointWrites",
              "InSet",
              "OnCallingThread",
              "Phase",
              "Shuffled",
              "Unsplit")
          .map(Api::system)
          .toList();

  /** The version of {@code dev.gatun.spi} that generated code is written against. */
  public static final int CONTRACT = 1;

  private Api() {}

  private static ClassName component(String name) {
    return ClassName.get("dev.gatun.component", name);
  }

  private static ClassName query(String name) {
    return ClassName.get("dev.gatun.query", name);
  }

  private static ClassName system(String name) {
    return ClassName.get("dev.gatun.system", name);
  }

  private static ClassName spi(String name) {
    return ClassName.get("dev.gatun.spi", name);
  }
}
