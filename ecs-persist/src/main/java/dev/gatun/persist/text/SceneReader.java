package dev.gatun.persist.text;

import dev.gatun.internal.plain.Numbers;
import dev.gatun.internal.relation.EntityGraph;
import dev.gatun.internal.relation.NameTable;
import dev.gatun.internal.storage.Bundle;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Entities;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.relation.Cleanup;
import dev.gatun.relation.Relation;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads one scene. The ids that its entities will get are known beforehand, so all values are made
 * and checked before the world changes.
 */
public final class SceneReader {
  private static final List<String> SCENE_KEYS = List.of("version", "relations", "entities");
  private static final List<String> ENTITY_KEYS =
      List.of("id", "name", "parent", "archetype", "components", "links", "children");
  private static final List<String> RELATION_KEYS = List.of("exclusive", "cleanup");

  private final WorldCore core;
  private final SceneFaults faults;
  private final JsonObject root;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Relation> relations = new HashMap<>();
  private final List<Link> links = new ArrayList<>();
  private final Map<Long, Entry> byEntity = new HashMap<>();

  private record Link(long source, Relation relation, long target) {}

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

  public SceneReader(WorldCore core, Path file) {
    core.store().guard().checkStructural();
    this.core = core;
    this.root = JsonInput.read(file);
    this.faults = new SceneFaults(file, root);
  }

  /** Spawns the entities, with the roots below {@code under} unless that is no entity. */
  public List<Long> load(long under) {
    if (under != Entities.NONE) {
      core.store().locate(under);
    }
    readOutline();
    SceneValues values = new SceneValues(core, faults);
    List<Bundle> bundles = entries.stream().map(entry -> values.of(entry.json)).toList();
    entries.forEach(this::readParent);
    entries.forEach(this::readLinks);
    checkFamily(under);
    spawn(bundles, under);
    return entries.stream().map(entry -> entry.entity).toList();
  }

  public Map<String, Long> ids() {
    return faults.ids();
  }

  public List<String> warnings() {
    return faults.warnings();
  }

  private void readOutline() {
    faults.checkKeys(root, "A scene", SCENE_KEYS);
    faults.entering(root, "version");
    if (root.containsKey("version") && !BigInteger.ONE.equals(Numbers.whole(root.get("version")))) {
      faults.unfit("The version", root.get("version"), "1, or upgrade Gatun");
    }
    core.graph().links().all().stream()
        .filter(table -> table.size() > 0)
        .forEach(table -> relations.put(table.relation().name(), table.relation()));
    JsonObject declared = faults.get(root, "relations", JsonObject.class);
    if (declared != null) {
      declared.keySet().forEach(name -> readRelation(declared, name));
    }
    relations.remove(Relation.CHILD_OF.name());
    collect(faults.as(faults.get(root, "entities", List.class), "\"entities\"", List.class), null);
    long[] entities = core.store().index().nextEntities(entries.size());
    for (int i = 0; i < entities.length; i++) {
      Entry entry = entries.get(i);
      entry.entity = entities[i];
      byEntity.put(entry.entity, entry);
      Object id = faults.get(entry.json, "id", Object.class);
      if (id != null) {
        faults.declareId(id, entry.entity);
      }
      entry.name = faults.get(entry.json, "name", String.class);
      if (entry.name != null) {
        faults.declareName(entry.name, entry.entity);
      }
    }
  }

  private void readRelation(JsonObject declared, String name) {
    JsonObject json =
        faults.as(faults.get(declared, name, JsonObject.class), name, JsonObject.class);
    faults.checkKeys(json, "A relation", RELATION_KEYS);
    boolean exclusive =
        Objects.requireNonNullElse(faults.get(json, "exclusive", Boolean.class), false);
    String cleanup =
        Objects.requireNonNullElse(
            faults.get(json, "cleanup", String.class), Cleanup.UNLINK.name());
    List<String> cleanups = Stream.of(Cleanup.values()).map(Cleanup::name).toList();
    if (!cleanups.contains(cleanup)) {
      faults.unknown("Cleanup", cleanup, cleanups);
    }
    Relation relation = faults.at(() -> new Relation(name, exclusive, Cleanup.valueOf(cleanup)));
    Relation known = relations.put(name, relation);
    if (known != null && !known.equals(relation)) {
      throw faults.fault("The world has %s. Declare it the same, or rename one.".formatted(known));
    }
  }

  private void collect(List<?> nodes, @Nullable Entry parent) {
    for (Object node : nodes) {
      Entry entry = new Entry(faults.as(node, "An entity", JsonObject.class), parent);
      faults.checkKeys(entry.json, "An entity", ENTITY_KEYS);
      entries.add(entry);
      List<?> children = faults.get(entry.json, "children", List.class);
      if (children != null) {
        collect(children, entry);
      }
    }
  }

  private void readParent(Entry entry) {
    Object parent = faults.get(entry.json, "parent", Object.class);
    if (parent != null && entry.parent != null) {
      throw faults.fault("An entity among \"children\" has a parent already. Remove \"parent\".");
    } else if (parent != null) {
      entry.parent = byEntity.get(faults.entity("the parent", parent));
    }
  }

  private void readLinks(Entry entry) {
    JsonObject byRelation = faults.get(entry.json, "links", JsonObject.class);
    if (byRelation == null) {
      return;
    }
    byRelation.forEach((name, node) -> {
      faults.entering(byRelation, name);
      Relation relation = relations.get(name);
      if (relation == null) {
        throw faults.fault(
            "The relation \"%s\" is not declared under \"relations\". %s"
                .formatted(
                    name,
                    relations.isEmpty()
                        ? "Declare it."
                        : Spelling.hint(name, new TreeSet<>(relations.keySet()))));
      }
      List<?> targets = node instanceof List<?> list ? list : Collections.singletonList(node);
      if (relation.exclusive() && targets.size() > 1) {
        faults.unfit(name, node, "one target, as the relation is exclusive");
      }
      targets.stream()
          .mapToLong(target -> faults.entity("the target of " + name, target))
          .filter(target -> target != Entities.NONE)
          .forEach(target -> links.add(new Link(entry.entity, relation, target)));
    });
  }

  private void checkFamily(long under) {
    Set<String> taken = new HashSet<>();
    for (Entry entry : entries) {
      Entry up = entry;
      for (; up != null && up.reachedFrom == null; up = up.parent) {
        up.reachedFrom = entry;
      }
      if (up != null && entry.equals(up.reachedFrom)) {
        faults.entering(up.json, "parent");
        throw faults.fault("This entity is its own ancestor. Give it another parent.");
      }
      String name = entry.name;
      long parent = parentOf(entry, under);
      if (name != null) {
        faults.entering(entry.json, "name");
        faults.at(() -> {
          NameTable.checkName(name);
          return name;
        });
        if (!taken.add(parent + "/" + name)
            || core.graph().names().find(parent, name) != Entities.NONE) {
          throw faults.fault(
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
  private void spawn(List<Bundle> bundles, long under) {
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
      links.forEach(link -> graph.link(link.source(), link.relation(), link.target()));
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
