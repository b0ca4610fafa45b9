package dev.gatun.persist.text;

import dev.gatun.internal.addon.Engine;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.relation.EntityGraph;
import dev.gatun.internal.relation.LinkingOrder;
import dev.gatun.internal.relation.NameTable;
import dev.gatun.internal.state.object.Numbers;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Entities;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.persist.text.JsonInput.JsonObject;
import dev.gatun.persist.type.ProgramTypes;
import dev.gatun.relation.Cleanup;
import dev.gatun.relation.Relation;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads one scene. The ids that its entities will get are known beforehand, so all values are made
 * and checked before the world changes.
 */
public final class SceneReader {
  private static final List<String> SCENE_KEYS = List.of("version", "relations", "entities");
  private static final List<String> ENTITY_KEYS =
      List.of("id", "name", "parent", "archetype", "components", "links", "sources", "children");
  private static final List<String> RELATION_KEYS = List.of("exclusive", "cleanup");

  private final WorldCore core;
  private final ProgramTypes program;
  private final ParseContext context;
  private final JsonObject root;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Relation> relations = new HashMap<>();
  private final Set<Link> links = new LinkedHashSet<>();
  private final Map<Long, Entry> byEntity = new HashMap<>();

  /** The orders that the scene gives: each source's targets, and some targets' sources. */
  private final List<List<Link>> orders = new ArrayList<>();

  private record Link(long source, Relation relation, long target) {}

  private record Target(long entity, Relation relation) {}

  private static final class Entry {
    final JsonObject json;
    @Nullable Entry parent;
    @Nullable String name;
    long entity;

    /** The entry from which the search for cycles first came here. */
    @Nullable Entry reachedFrom;

    Entry(JsonObject json, @Nullable Entry parent) {
      this.json = json;
      this.parent = parent;
    }
  }

  public SceneReader(Engine engine, Path file) {
    this.core = engine.core();
    this.program = new ProgramTypes(engine, null);
    this.root = JsonInput.read(file);
    this.context = new ParseContext(file, root);
  }

  /** Spawns the entities, with the roots below {@code under} unless that is no entity. */
  public List<Long> load(long under) {
    if (under != Entities.NONE) {
      core.store().locate(under);
    }
    declareEntities();
    SceneComponents components = new SceneComponents(core, program, context);
    List<Bundle> bundles = entries.stream().map(entry -> components.of(entry.json)).toList();
    entries.forEach(this::readParent);
    entries.forEach(this::readLinks);
    List<Link> ordered = orderLinks();
    checkFamily(under);
    spawn(bundles, ordered, under);
    return entries.stream().map(entry -> entry.entity).toList();
  }

  public Map<String, Long> ids() {
    return context.ids();
  }

  public List<String> warnings() {
    return context.warnings();
  }

  private void declareEntities() {
    context.checkKeys(root, "A scene", SCENE_KEYS);
    context.entering(root, "version");
    if (root.containsKey("version") && !BigInteger.ONE.equals(Numbers.whole(root.get("version")))) {
      context.unfit("The version", root.get("version"), "1, or upgrade Gatun");
    }
    core.graph().links().all().stream()
        .filter(table -> table.size() > 0)
        .forEach(table -> relations.put(table.relation().name(), table.relation()));
    JsonObject declared = context.get(root, "relations", JsonObject.class);
    if (declared != null) {
      declared.keySet().forEach(name -> readRelation(declared, name));
    }
    relations.remove(Relation.CHILD_OF.name());
    collect(
        context.as(context.get(root, "entities", List.class), "\"entities\"", List.class), null);
    long[] entities = core.store().index().nextEntities(entries.size());
    for (int i = 0; i < entities.length; i++) {
      Entry entry = entries.get(i);
      entry.entity = entities[i];
      byEntity.put(entry.entity, entry);
      Object id = context.get(entry.json, "id", Object.class);
      if (id != null) {
        context.declareId(id, entry.entity);
      }
      entry.name = context.get(entry.json, "name", String.class);
      if (entry.name != null) {
        context.declareName(entry.name, entry.entity);
      }
    }
  }

  private void readRelation(JsonObject declared, String name) {
    JsonObject json =
        context.as(context.get(declared, name, JsonObject.class), name, JsonObject.class);
    context.checkKeys(json, "A relation", RELATION_KEYS);
    boolean exclusive =
        Objects.requireNonNullElse(context.get(json, "exclusive", Boolean.class), false);
    String cleanup =
        Objects.requireNonNullElse(
            context.get(json, "cleanup", String.class), Cleanup.UNLINK.name());
    List<String> cleanups = Stream.of(Cleanup.values()).map(Cleanup::name).toList();
    if (!cleanups.contains(cleanup)) {
      context.unknown("Cleanup", cleanup, cleanups);
    }
    Relation relation = context.at(() -> new Relation(name, exclusive, Cleanup.valueOf(cleanup)));
    Relation known = relations.put(name, relation);
    if (known != null && !known.equals(relation)) {
      throw context.error("The world has %s. Declare it the same, or rename one.".formatted(known));
    }
  }

  private void collect(List<?> nodes, @Nullable Entry parent) {
    for (Object node : nodes) {
      Entry entry = new Entry(context.as(node, "An entity", JsonObject.class), parent);
      context.checkKeys(entry.json, "An entity", ENTITY_KEYS);
      entries.add(entry);
      List<?> children = context.get(entry.json, "children", List.class);
      if (children != null) {
        collect(children, entry);
      }
    }
  }

  private void readParent(Entry entry) {
    Object parent = context.get(entry.json, "parent", Object.class);
    if (parent != null && entry.parent != null) {
      throw context.error("An entity among \"children\" has a parent already. Remove \"parent\".");
    } else if (parent != null) {
      entry.parent = byEntity.get(context.entity("the parent", parent));
    }
  }

  private void readLinks(Entry entry) {
    forEachList(
        entry,
        "links",
        (relation, nodes) -> {
          if (relation.exclusive() && nodes.size() > 1) {
            context.unfit(relation.name(), nodes, "one target, as the relation is exclusive");
          }
          List<Link> own =
              entitiesOf("the target of " + relation.name(), nodes)
                  .mapToObj(target -> new Link(entry.entity, relation, target))
                  .toList();
          links.addAll(own);
          orders.add(own);
        });
  }

  /** Returns the links in an order that gives each list of targets and of sources its own. */
  private List<Link> orderLinks() {
    Map<Target, List<Link>> sources = new LinkedHashMap<>();
    for (Link link : links) {
      sources
          .computeIfAbsent(new Target(link.target(), link.relation()), _ -> new ArrayList<>())
          .add(link);
    }
    Map<Link, Entry> reordered = new LinkedHashMap<>();
    for (Entry entry : entries) {
      forEachList(
          entry,
          "sources",
          (relation, nodes) -> {
            List<Link> listed = readSources(entry, relation, nodes);
            listed.forEach(link -> reordered.put(link, entry));
            sources.merge(
                new Target(entry.entity, relation),
                listed,
                (all, first) -> Stream.concat(first.stream(), all.stream()).distinct().toList());
          });
    }
    if (reordered.isEmpty()) {
      return List.copyOf(links);
    }
    orders.addAll(sources.values());
    List<Link> ordered = LinkingOrder.merge(orders);
    if (ordered.size() < links.size()) {
      ordered.forEach(reordered::remove);
      context.entering(reordered.values().iterator().next().json, "sources");
      throw context.error(
          "No order of linking gives both these \"sources\" and the scene's other lists. Reorder one, or remove \"sources\".");
    }
    return ordered;
  }

  private List<Link> readSources(Entry target, Relation relation, List<?> nodes) {
    List<Link> listed =
        entitiesOf("a source of " + relation.name(), nodes)
            .mapToObj(source -> new Link(source, relation, target.entity))
            .toList();
    if (!links.containsAll(listed)) {
      throw context.error(
          "\"sources\" only orders links, and names an entity that has no link of %s to this one. Remove it, or add the link under its \"links\"."
              .formatted(relation.name()));
    }
    return listed;
  }

  /** Visits the references by relation under one key of an entity. */
  private void forEachList(Entry entry, String key, BiConsumer<Relation, List<?>> action) {
    JsonObject byRelation = context.get(entry.json, key, JsonObject.class);
    if (byRelation == null) {
      return;
    }
    byRelation.forEach((name, node) -> {
      context.entering(byRelation, name);
      Relation relation = relations.get(name);
      if (relation == null) {
        throw context.error(
            "The relation \"%s\" is not declared under \"relations\". %s"
                .formatted(
                    name,
                    relations.isEmpty()
                        ? "Declare it."
                        : Suggestions.hint(name, new TreeSet<>(relations.keySet()))));
      }
      action.accept(
          relation, node instanceof List<?> list ? list : Collections.singletonList(node));
    });
  }

  private LongStream entitiesOf(String what, List<?> nodes) {
    return nodes.stream()
        .mapToLong(node -> context.entity(what, node))
        .filter(entity -> entity != Entities.NONE)
        .distinct();
  }

  private void checkFamily(long under) {
    Set<String> taken = new HashSet<>();
    for (Entry entry : entries) {
      Entry up = entry;
      for (; up != null && up.reachedFrom == null; up = up.parent) {
        up.reachedFrom = entry;
      }
      if (up != null && entry.equals(up.reachedFrom)) {
        context.entering(up.json, "parent");
        throw context.error("This entity is its own ancestor. Give it another parent.");
      }
      String name = entry.name;
      long parent = parentOf(entry, under);
      if (name != null) {
        context.entering(entry.json, "name");
        context.at(() -> {
          NameTable.checkName(name);
          return name;
        });
        if (!taken.add(parent + "/" + name)
            || core.graph().names().find(parent, name) != Entities.NONE) {
          throw context.error(
              "A sibling, in the scene or the world, is named \"%s\" too. Rename one, or load the scene under a parent."
                  .formatted(name));
        }
      }
    }
  }

  private static long parentOf(Entry entry, long under) {
    return entry.parent == null ? under : entry.parent.entity;
  }

  /** Observers wait until the scene is whole. Only a lack of memory can fail here. */
  private void spawn(List<Bundle> bundles, List<Link> ordered, long under) {
    EntityGraph graph = core.graph();
    core.store().beginIteration();
    try {
      bundles.forEach(core.spawner()::spawn);
      for (Entry entry : entries) {
        if (parentOf(entry, under) != Entities.NONE) {
          graph.link(entry.entity, Relation.CHILD_OF, parentOf(entry, under));
        }
        if (entry.name != null) {
          graph.setName(entry.entity, entry.name);
        }
      }
      ordered.forEach(link -> graph.link(link.source(), link.relation(), link.target()));
    } catch (RuntimeException e) {
      // A link may refuse the despawn of its target.
      links.stream()
          .filter(link -> core.store().index().locate(link.source()) != EntityIndex.NOWHERE)
          .forEach(link -> graph.unlink(link.source(), link.relation(), link.target()));
      entries.forEach(entry -> core.editor().despawn(entry.entity));
      throw e;
    } finally {
      core.store().endIteration();
    }
  }
}
