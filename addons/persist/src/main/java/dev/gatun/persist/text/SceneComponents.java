package dev.gatun.persist.text;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.state.object.Tree;
import dev.gatun.internal.storage.TypeTable;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Storage;
import dev.gatun.persist.text.JsonInput.JsonObject;
import dev.gatun.persist.type.FieldTree;
import dev.gatun.persist.type.ProgramTypes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the components of a scene's entities. */
final class SceneComponents {
  private final WorldCore core;
  private final ParseContext context;
  private final TypeLabels components;
  private final TypeLabels archetypes;
  private final Map<ComponentType<?>, FieldTree> trees = new HashMap<>();
  private final Map<ComponentType<?>, Struct> defaults = new HashMap<>();

  SceneComponents(WorldCore core, ProgramTypes program, ParseContext context) {
    this.core = core;
    this.context = context;
    this.components = new TypeLabels(program.components());
    this.archetypes = new TypeLabels(program.archetypes());
  }

  /** Returns all that the entity is spawned with, its defaults included. */
  Bundle of(JsonObject entity) {
    Bundle bundle = new Bundle(core.store().types());
    Set<ComponentType<?>> given = new HashSet<>();
    JsonObject values = context.get(entity, "components", JsonObject.class);
    if (values != null) {
      values.forEach((label, node) -> {
        context.entering(values, label);
        ComponentType<?> type = typeOf(label, components, "component");
        given.add(type);
        context.at(() -> bundle.add(core.store().types().of(type), valueOf(type, node)));
      });
    }
    String label = context.get(entity, "archetype", String.class);
    ArchetypeType<?> archetype =
        label == null ? null : typeOf(label, archetypes, "archetype").archetype();
    return context.at(() -> complete(bundle, archetype, given));
  }

  private Bundle complete(
      Bundle bundle, @Nullable ArchetypeType<?> archetype, Set<ComponentType<?>> given) {
    TypeTable types = core.store().types();
    if (archetype != null) {
      bundle.add(types.of(archetype.tag()), null);
      archetype.components().stream()
          .filter(part -> archetype.promises(part) && !given.contains(part))
          .forEach(part -> bundle.add(types.of(part), null));
    }
    return bundle.addRequirements().makeDefaults();
  }

  private ComponentType<?> typeOf(String label, TypeLabels labels, String kind) {
    List<ComponentType<?>> found = labels.candidates(label);
    if (found.size() > 1) {
      throw context.error(
          "Several %ss are named %s. Write one of %s."
              .formatted(kind, label, found.stream().map(ComponentType::name).toList()));
    } else if (found.isEmpty()) {
      throw context.error(
          "There is no %s \"%s\". %s"
              .formatted(kind, label, Suggestions.hint(label, labels.labels())));
    }
    return found.getFirst();
  }

  /** Null stands for the default. */
  private @Nullable Object valueOf(ComponentType<?> type, @Nullable Object node) {
    if (node == null || (Boolean.TRUE.equals(node) && isTag(type))) {
      return null;
    } else if (type.storage() == Storage.HEAP && type.descriptor() == null) {
      throw context.error(
          "%s came from a save, and this program cannot make one. Remove it.".formatted(type));
    } else if (type.storage() == Storage.HEAP) {
      return core.objects().thaw(new Tree(node), type.valueClass(), context);
    }
    Struct struct = type.newStruct();
    struct.memory().copyFrom(defaults.computeIfAbsent(type, ProgramTypes::defaultOf).memory());
    trees.computeIfAbsent(type, FieldTree::of).read(node, struct, context);
    return struct;
  }

  private static boolean isTag(ComponentType<?> type) {
    return type.storage() != Storage.HEAP && type.layout().fields().isEmpty();
  }
}
