package dev.gatun.internal.schedule.edge;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.query.RowParameter;
import dev.gatun.internal.schedule.kernel.SystemKernel;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.EndField;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.TypeTable;
import dev.gatun.internal.value.ViewType;
import dev.gatun.memory.Storage;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.QuerySpec.Kind;
import dev.gatun.query.Row;
import dev.gatun.simd.Footprint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a system sees of each edge, in one world's types: its ends, and the components at each. */
final class EdgeShape {
  /** In place of an end, for a component of the edge that no end can show. */
  static final int OWN = -1;

  /** A wider component costs more to copy than lanes could save. */
  private static final int WIDEST_GATHERED = 256;

  /** How an end takes part in conflicts. */
  enum Role {
    /** It shows nothing that the system writes. */
    NONE,
    READS,
    WRITES
  }

  /**
   * One component at one end, or of the edge itself.
   *
   * @param parameter the view's place among the parameters, or -1 for the edge's own component
   * @param used the component's columns that the method may touch
   * @param written those of them that it may change
   */
  record Port(
      int end,
      StoredType type,
      boolean writes,
      boolean optional,
      int parameter,
      BitSet used,
      BitSet written) {
    boolean isOfEdge() {
      return parameter < 0;
    }
  }

  final List<Parameter> parameters;

  /** The fields of the first ends. If there is one more end, it is the edge's own entity. */
  final EndField[] fields;

  final StoredType[] holders;
  final Port[] ports;
  final Role[] roles;

  /** Whether the order within a group shows in any result. */
  final boolean ordered;

  /** Whether anything may ask for the edge's own entity. */
  final boolean usesEntity;

  /** Why the ends are never copied to columns, as a clause, or null if they may be. */
  final @Nullable String whyNotGathered;

  final boolean keepsViews;

  EdgeShape(Access access, QuerySpec query, TypeTable types) {
    Body body = access.definition().body;
    List<EndField> named = body.ends();
    Footprint footprint = SystemKernel.footprintOf(requireNonNull(body.descriptor()));
    this.parameters = body.parameters();
    this.fields = named.toArray(EndField[]::new);
    this.holders = named.stream().map(end -> types.of(end.component())).toArray(StoredType[]::new);
    List<Port> all = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i) instanceof Parameter.OfEnd end) {
        StoredType type = types.of(end.view().component());
        int place = named.indexOf(end.field());
        all.add(new Port(place, type, end.writes(), end.optional(), i, new BitSet(), new BitSet()));
        noteColumns(all.getLast(), i, footprint);
      }
    }
    List<StoredType> atEnds = all.stream().map(Port::type).toList();
    List<ComponentType<?>> written = query.types(Kind.WRITE, Kind.OPTIONAL_WRITE);
    for (ComponentType<?> own :
        query.types(Kind.READ, Kind.WRITE, Kind.OPTIONAL_READ, Kind.OPTIONAL_WRITE)) {
      StoredType type = types.of(own);
      boolean writes = written.contains(own);
      boolean aliases = atEnds.contains(type) && (writes || isWritten(type, all));
      boolean optional = !query.required().contains(own);
      int end = aliases ? fields.length : OWN;
      all.add(new Port(end, type, writes, optional, -1, new BitSet(), new BitSet()));
      for (int i = 0; i < parameters.size(); i++) {
        if (parameters.get(i) instanceof Parameter.OfRow(RowParameter row) && shows(row, own)) {
          noteColumns(all.getLast(), i, isOfComponent(row) ? footprint : null);
        }
      }
    }
    this.ports = all.toArray(Port[]::new);
    this.roles = new Role[1 + all.stream().mapToInt(Port::end).max().orElseThrow()];
    for (int end = 0; end < roles.length; end++) {
      roles[end] = roleOf(end, all);
    }
    this.ordered =
        access.whyUnsplit() != null || parameters.stream().anyMatch(EdgeShape::showsOrder);
    this.usesEntity = parameters.stream().anyMatch(EdgeShape::asksForEntity);
    this.keepsViews = access.keepsViews();
    this.whyNotGathered = keepsViews ? Access.KEEPS_VIEWS : whyNotGathered(types);
  }

  int endCount() {
    return roles.length;
  }

  /** Returns which of its holder's columns has an end's field. */
  int columnOf(int end) {
    return holders[end].type().storage() == Storage.SPLIT ? fields[end].index() : 0;
  }

  /** Returns whether the query counts a column of the edges as written, which no run changes. */
  boolean onlyMarks(StoredType type, int column) {
    return Stream.of(ports)
        .anyMatch(port ->
            port.isOfEdge() && port.type.equals(type) && port.writes && !port.written.get(column));
  }

  /** Without a footprint, the parameter may touch all of the component. */
  private static void noteColumns(Port port, int parameter, @Nullable Footprint footprint) {
    ComponentType<?> type = port.type.type();
    List<String> accessors = requireNonNull(type.descriptor()).accessors();
    for (int field = 0; field < type.layout().fields().size(); field++) {
      int column = type.storage() == Storage.SPLIT ? field : 0;
      String name = field < accessors.size() ? accessors.get(field) : "";
      if (footprint == null || footprint.uses(parameter, name)) {
        port.used.set(column);
      }
      if (port.writes && (footprint == null || footprint.writes(parameter, name))) {
        port.written.set(column);
      }
    }
    if (type.isTracked() && !port.written.isEmpty()) {
      port.used.set(port.type.group().changedColumn());
      port.written.set(port.type.group().changedColumn());
    }
  }

  private static boolean isOfComponent(RowParameter row) {
    return row.view() != null && !row.view().isArchetype();
  }

  private static boolean shows(RowParameter row, ComponentType<?> component) {
    ViewType view = row.view();
    return view != null
        ? view.isArchetype() || view.component().equals(component)
        : row.type() == Row.class;
  }

  private static boolean asksForEntity(Parameter parameter) {
    return switch (parameter) {
      case Parameter.OfRow(RowParameter row) -> !isOfComponent(row);
      case Parameter.OfReduction reduction ->
          reduction.reducer() == Parameter.Reducer.MIN
              || reduction.reducer() == Parameter.Reducer.MAX;
      default -> parameter == Parameter.Supplied.ENTITY || parameter == Parameter.Supplied.RANDOM;
    };
  }

  private static boolean isWritten(StoredType type, List<Port> ports) {
    return ports.stream().anyMatch(port -> port.writes && port.type.equals(type));
  }

  private static Role roleOf(int end, List<Port> ports) {
    List<Port> here = ports.stream().filter(port -> port.end == end).toList();
    if (here.stream().anyMatch(Port::writes)) {
      return Role.WRITES;
    }
    return here.stream().anyMatch(port -> isWritten(port.type, ports)) ? Role.READS : Role.NONE;
  }

  private static boolean showsOrder(Parameter parameter) {
    return switch (parameter) {
      case Parameter.OfReduction reduction ->
          reduction.reducer() != Parameter.Reducer.COUNT
              && reduction.reducer() != Parameter.Reducer.HISTOGRAM;
      case Parameter.OfWriter _ -> true;
      case Parameter.OfLattice lattice -> lattice.view().writes();
      default -> parameter == Parameter.Supplied.COMMANDS;
    };
  }

  private @Nullable String whyNotGathered(TypeTable types) {
    for (Port port : ports) {
      ComponentType<?> type = port.type.type();
      if (port.optional) {
        return "its "
            + type
            + " is optional; to use lanes, give it to every end, or split the system";
      } else if (!type.storage().isInTables()) {
        String storage = type.storage().name().toLowerCase(Locale.ROOT);
        return "it uses the %s component %s; to use lanes, make it SPLIT or PACKED"
            .formatted(storage, type);
      } else if (type.layout().byteSize() > WIDEST_GATHERED) {
        return "%s has more than %s bytes; to use lanes, divide it into smaller components"
            .formatted(type, WIDEST_GATHERED);
      }
    }
    return parameters.stream()
        .map(parameter -> obstacleIn(parameter, types))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** A lookup or a query sees the world, and so would miss what is written to a copy. */
  private @Nullable String obstacleIn(Parameter parameter, TypeTable types) {
    return switch (parameter) {
      case Parameter.OfRow(RowParameter row) when row.type() == Row.class ->
          "it takes a Row; to use lanes, take views of its components";
      case Parameter.OfLookup(var _, ViewType view, boolean previous) when !previous ->
          sharing(types.of(view.component()), view.kind().isMutable(), "lookup");
      case Parameter.OfQuery query ->
          query.rows().spec().terms().stream()
              .flatMap(term ->
                  term.types().stream()
                      .filter(_ -> term.kind() != Kind.WITH && term.kind() != Kind.WITHOUT)
                      .map(type ->
                          sharing(
                              types.of(type),
                              term.kind() == Kind.WRITE || term.kind() == Kind.OPTIONAL_WRITE,
                              "query")))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
      default -> null;
    };
  }

  private @Nullable String sharing(StoredType type, boolean writes, String means) {
    for (Port port : ports) {
      if (port.type.equals(type) && (writes || port.writes)) {
        return "it also reaches %s through a %s; to use lanes, name that entity with @At too, or use a @Previous lookup"
            .formatted(type, means);
      }
    }
    return null;
  }
}
