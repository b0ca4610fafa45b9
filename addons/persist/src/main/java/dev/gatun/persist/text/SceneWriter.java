package dev.gatun.persist.text;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gatun.component.ComponentType;
import dev.gatun.internal.addon.Engine;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.persist.io.AtomicFile;
import dev.gatun.persist.type.FieldTree;
import dev.gatun.persist.type.ProgramTypes;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.Relation;
import dev.gatun.world.World;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Writes entities as a scene, each parent before its children and each component on a line. */
public final class SceneWriter {
  /** The scene, its list of entities, an entity, and its components. */
  private static final int BROKEN_DEPTH = 4;

  private final World world;
  private final WorldCore core;
  private final TypeLabels components;
  private final TypeLabels archetypes;

  /** The entities, with their places in the file. */
  private final Map<Long, Integer> members = new LinkedHashMap<>();

  private final Map<ComponentType<?>, FieldTree> trees = new HashMap<>();
  private final List<Relation> relations;

  /** The entities that something in the scene refers to. Only they get an id. */
  private final Set<Long> referred = new HashSet<>();

  /** Takes the entities with their descendants. */
  public SceneWriter(World world, LongStream entities) {
    this.world = world;
    this.core = Engine.of(world).core();
    ProgramTypes program = new ProgramTypes(core, null);
    this.components = new TypeLabels(program.components());
    this.archetypes = new TypeLabels(program.archetypes());
    Set<Long> all = new LinkedHashSet<>();
    entities.forEach(entity -> {
      core.store().locate(entity);
      if (!all.contains(entity)) {
        world.hierarchy().forEachInTree(entity, all::add);
      }
    });
    all.stream()
        .filter(entity -> !all.contains(world.hierarchy().parentOf(entity)))
        .forEach(top ->
            world.hierarchy().forEachInTree(top, entity -> members.put(entity, members.size())));
    this.relations =
        world.relations().inUse().stream()
            .filter(relation -> !relation.equals(Relation.CHILD_OF))
            .filter(relation ->
                members.keySet().stream()
                    .anyMatch(entity -> !targetsOf(entity, relation).isEmpty()))
            .toList();
  }

  /**
   * Returns the entities that have no parent, by slot, so that moves between tables change no diff.
   */
  public static LongStream rootsOf(World world) {
    Hierarchy hierarchy = world.hierarchy();
    return Engine.of(world)
        .introspection()
        .entities()
        .filter(entity -> hierarchy.parentOf(entity) == Entities.NONE);
  }

  public void write(Path file) {
    // A first pass finds what is referred to.
    members.keySet().forEach(this::nodeOf);
    AtomicFile.write(
        file,
        channel -> {
          try (JsonGenerator json =
              JsonOutput.open(Channels.newOutputStream(channel), BROKEN_DEPTH)) {
            json.writeStartObject();
            json.writeNumberField("version", 1);
            if (!relations.isEmpty()) {
              json.writeFieldName("relations");
              JsonOutput.write(json, declarations());
            }
            json.writeArrayFieldStart("entities");
            for (long entity : members.keySet()) {
              JsonOutput.write(json, nodeOf(entity));
            }
            json.writeEndArray();
            json.writeEndObject();
            json.writeRaw('\n');
          }
          JsonInput.checkSize(file, channel.size());
        });
  }

  private Map<String, Object> declarations() {
    Map<String, Object> declared = new LinkedHashMap<>();
    for (Relation relation : relations) {
      declared.put(
          relation.name(),
          new TreeMap<>(
              Map.of("exclusive", relation.exclusive(), "cleanup", relation.cleanup().name())));
    }
    return declared;
  }

  private Map<String, Object> nodeOf(long entity) {
    Map<String, Object> node = new LinkedHashMap<>();
    if (referred.contains(entity)) {
      node.put("id", idOf(entity));
    }
    world.names().nameOf(entity).ifPresent(name -> node.put("name", name));
    Optional.ofNullable(refer(world.hierarchy().parentOf(entity)))
        .ifPresent(parent -> node.put("parent", parent));
    world
        .archetypeOf(entity)
        .ifPresent(archetype -> node.put("archetype", archetypes.labelOf(archetype.tag())));
    Map<String, @Nullable Object> values = new TreeMap<>();
    world
        .componentsOf(entity)
        .forEach(type -> values.put(components.labelOf(type), valueOf(entity, type)));
    if (!values.isEmpty()) {
      node.put("components", values);
    }
    putLists(node, "links", relation -> targetsOf(entity, relation));
    putLists(node, "sources", relation -> sourcesOutOfOrder(entity, relation));
    return node;
  }

  private void putLists(
      Map<String, Object> node, String key, Function<Relation, List<String>> references) {
    Map<String, Object> lists = new LinkedHashMap<>();
    relations.forEach(relation -> lists.put(relation.name(), references.apply(relation)));
    lists.values().removeIf(List.of()::equals);
    if (!lists.isEmpty()) {
      node.put(key, lists);
    }
  }

  /** Returns none if the sources are in the order of the file, which a load gives them anyway. */
  private List<String> sourcesOutOfOrder(long entity, Relation relation) {
    List<Long> sources =
        LongStream.of(world.relations().sources(relation, entity))
            .filter(members::containsKey)
            .boxed()
            .toList();
    return sources.stream().sorted(Comparator.comparing(members::get)).toList().equals(sources)
        ? List.of()
        : sources.stream().map(this::refer).filter(Objects::nonNull).toList();
  }

  private @Nullable Object valueOf(long entity, ComponentType<?> type) {
    if (type.storage() != Storage.HEAP) {
      return trees
          .computeIfAbsent(type, FieldTree::of)
          .write(world.getStruct(entity, type), this::refer);
    }
    Object value = core.store().peek(entity, core.store().types().of(type)).object();
    return core.objects().toTree(value, type.valueClass(), this::refer).root();
  }

  private List<String> targetsOf(long entity, Relation relation) {
    return LongStream.of(world.relations().targets(entity, relation))
        .mapToObj(this::refer)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Returns null for an entity outside the scene. */
  private @Nullable String refer(long entity) {
    if (!members.containsKey(entity)) {
      return null;
    }
    referred.add(entity);
    return idOf(entity);
  }

  /** A root's name is unique and lasts. The slash, which no name has, keeps the two kinds apart. */
  private String idOf(long entity) {
    Optional<String> name =
        world.hierarchy().parentOf(entity) == Entities.NONE
            ? world.names().nameOf(entity)
            : Optional.empty();
    return name.orElseGet(() -> "/" + Entities.format(entity));
  }
}
