package dev.gatun.relation;

import static dev.gatun.relation.Fixtures.assertRefused;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.command.Commands;
import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.memory.Entities;
import dev.gatun.memory.block.Budget;
import dev.gatun.relation.Fixtures.Grudge;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Makes random calls on {@link GraphModel} and on a world, and records them as commands for a
 * second world. In both worlds, an observer despawns whoever a despawned entity had a grudge
 * against.
 */
class GraphModelTest {
  private static final List<Relation> RELATIONS =
      List.of(
          Relation.CHILD_OF, Fixtures.LIKES, Fixtures.AIMS_AT, Fixtures.FEEDS_ON, Fixtures.HOLDS);

  @Property(seed = "350", tries = 40)
  void callsAndCommandsAgreeWithTheModel(@ForAll long seed) {
    try (World direct = World.create();
        World deferred = World.create()) {
      if (seed % 2 == 0) {
        useManyRelations(direct);
        useManyRelations(deferred);
      }
      Replay replay = new Replay(direct, deferred, new Random(seed));
      for (int step = 0; step < 200; step++) {
        replay.step();
      }
      replay.flush();
      replay.relinkInSavedOrder();
    }
  }

  /** With so many, a world keeps an index of each entity's relations. */
  private static void useManyRelations(World world) {
    long entity = world.spawn();
    for (char name = 'A'; name <= 'Z'; name++) {
      world.relations().link(entity, Relation.manyToMany("" + name), entity);
    }
    world.despawn(entity);
  }

  private static final class Replay {
    private final GraphModel model = new GraphModel();
    private final World world;
    private final World deferred;
    private final Commands commands;
    private final Random random;
    private long skipped;

    /** The entities that commands can name now, with the id to name each by. */
    private final Map<Long, Long> ids = new LinkedHashMap<>();

    Replay(World world, World deferred, Random random) {
      this.world = world;
      this.deferred = deferred;
      this.commands = deferred.commands();
      this.random = random;
      world
          .observe(Grudge.class)
          .onRemove((_, grudge) -> {
            compare();
            attempt(() -> model.despawn(grudge.against()));
            attempt(() -> world.despawn(grudge.against()));
          });
      deferred
          .observe(Grudge.class)
          .onRemove((_, grudge) -> attempt(() -> deferred.despawn(grudge.against())));
    }

    void step() {
      ids.keySet().retainAll(model.nodes.keySet());
      if (ids.size() < 3) {
        made(world.spawn(), commands.spawn(), Entities.NONE);
        return;
      }
      List<Long> choices = List.copyOf(ids.keySet());
      long a = choices.get(random.nextInt(choices.size()));
      long b = choices.get(random.nextInt(choices.size()));
      change(a, b, ids.get(a), ids.get(b), RELATIONS.get(random.nextInt(RELATIONS.size())));
      if (random.nextInt(8) == 0) {
        flush();
      }
    }

    private void change(long a, long b, long laterA, long laterB, Relation relation) {
      Hierarchy.Mut hierarchy = world.hierarchy();
      String name = "n" + random.nextInt(3);
      switch (random.nextInt(18)) {
        case 0, 1 -> made(world.spawn(new Grudge(a)), commands.spawn(new Grudge(laterA)), a);
        case 2, 3 -> {
          long child = hierarchy.spawnChild(a);
          made(child, commands.spawnChild(laterA), Entities.NONE);
          model.link(child, Relation.CHILD_OF, a);
          model.tag(child, Prefab.class, model.nodes.get(a).tags.contains(Prefab.class));
        }
        case 4 ->
            all(() -> model.despawn(a), () -> world.despawn(a), () -> commands.despawn(laterA));
        case 5, 6, 7, 8 ->
            all(
                () -> model.link(a, relation, b),
                () -> world.relations().link(a, relation, b),
                () -> commands.link(laterA, relation, laterB));
        case 9 -> {
          long target =
              LongStream.of(model.targets(a, relation)).filter(ids::containsKey).max().orElse(b);
          all(
              () -> model.unlink(a, relation, target),
              () -> world.relations().unlink(a, relation, target),
              () -> commands.unlink(laterA, relation, ids.get(target)));
        }
        case 10 ->
            all(
                () -> model.unlink(a, relation, model.targets(a, relation)),
                () -> world.relations().unlinkAll(a, relation),
                () -> commands.unlinkAll(laterA, relation));
        case 11 ->
            all(
                () -> model.insertBefore(a, b),
                () -> hierarchy.insertBefore(a, b),
                () -> commands.insertBefore(laterA, laterB));
        case 12 ->
            all(
                () -> model.name(a, name),
                () -> world.names().set(a, name),
                () -> commands.setName(laterA, name));
        case 13 ->
            all(
                () -> model.name(a, null),
                () -> world.names().remove(a),
                () -> commands.removeName(laterA));
        case 14 ->
            all(
                () -> model.tag(a, Disabled.class, true),
                () -> hierarchy.disableTree(a),
                () -> commands.disableTree(laterA));
        case 15 ->
            all(
                () -> model.tag(a, Disabled.class, false),
                () -> hierarchy.enableTree(a),
                () -> commands.enableTree(laterA));
        case 16 ->
            all(
                () -> model.tag(a, Prefab.class, true),
                () -> world.makePrefab(a),
                () -> commands.makePrefab(laterA));
        default -> copy(a, laterA);
      }
    }

    private void copy(long original, long later) {
      if (model.nodes.size() < 60) {
        boolean instance = world.has(original, Prefab.class) && random.nextBoolean();
        long copy = instance ? world.instantiate(original) : world.copy(original);
        ids.put(copy, instance ? commands.instantiate(later) : commands.copy(later));
        model.copy(original, world.hierarchy().tree(copy), instance);
      }
    }

    private void made(long entity, long provisional, long grudge) {
      model.spawn(entity, grudge);
      ids.put(entity, provisional);
    }

    private void all(Runnable onModel, Runnable call, Runnable command) {
      command.run();
      ErrorCode refusal = attempt(onModel);
      if (refusal == null) {
        call.run();
      } else {
        assertRefused(world, refusal, call);
        skipped++;
      }
    }

    void flush() {
      deferred.flush();
      assertThat(deferred.skippedCommands()).isEqualTo(skipped);
      assertThat(deferred.stateHash()).isEqualTo(world.stateHash());
      if (random.nextInt(4) == 0) {
        try (Snapshot snapshot = Snapshot.of(deferred)) {
          model.nodes.keySet().forEach(entity -> attempt(() -> deferred.despawn(entity)));
          snapshot.restore(deferred);
        }
      }
      compare();
      ids.clear();
      model.nodes.keySet().forEach(entity -> ids.put(entity, entity));
    }

    void relinkInSavedOrder() {
      long hash = world.stateHash();

      SavedState state = requireNonNull(world.core().store().state("relations"));
      try (StateBuffer saved =
          new StateBuffer(state.name(), new Budget(Long.MAX_VALUE), true, Origin.MEMORY)) {
        state.save(saved);
        state.prepare(saved);
        state.restore(saved.rewind());
      }
      assertThat(world.stateHash()).isEqualTo(hash);
    }

    private void compare() {
      assertThat(world.entityCount()).isEqualTo(model.nodes.size());
      model.nodes.forEach(this::compareEntity);
      List<GraphModel.Link> links = new ArrayList<>();
      for (Relation relation : RELATIONS) {
        world
            .relations()
            .forEachLink(
                relation,
                (source, target) -> links.add(new GraphModel.Link(source, relation, target)));
      }
      assertThat(links).hasSameSizeAs(model.links);
      assertThat(Set.copyOf(links)).isEqualTo(Set.copyOf(model.links));
      assertThat(links)
          .allMatch(link -> world.relations().has(link.source(), link.relation(), link.target()));
      List<Long> visited = new ArrayList<>();
      world
          .hierarchy()
          .forEachParentFirst((entity, parent) -> {
            assertThat(parent).isEqualTo(model.parentOf(entity));
            visited.add(entity);
          });
      assertThat(visited)
          .isEqualTo(
              model.nodes.keySet().stream()
                  .filter(entity -> model.parentOf(entity) == Entities.NONE)
                  .sorted(Comparator.comparingInt(Entities::index))
                  .map(model::tree)
                  .filter(tree -> tree.size() > 1)
                  .flatMap(List::stream)
                  .toList());
    }

    private void compareEntity(long entity, GraphModel.Node node) {
      for (Relation relation : RELATIONS) {
        assertThat(world.relations().targets(entity, relation))
            .isEqualTo(model.targets(entity, relation));
        assertThat(world.relations().sources(relation, entity))
            .isEqualTo(model.sources(relation, entity));
      }
      assertThat(world.names().nameOf(entity).orElse(null)).isEqualTo(node.name);
      if (node.name != null) {
        long parent = model.parentOf(entity);
        assertThat(
                parent == Entities.NONE
                    ? world.names().get(node.name)
                    : world.names().get(parent, node.name))
            .isEqualTo(entity);
      }
      assertThat(world.isEnabled(entity)).isEqualTo(!node.tags.contains(Disabled.class));
      assertThat(world.has(entity, Prefab.class)).isEqualTo(node.tags.contains(Prefab.class));
      assertThat(world.find(entity, Grudge.class).map(Grudge::against).orElse(Entities.NONE))
          .isEqualTo(node.grudge);
    }

    private static ErrorCode attempt(Runnable call) {
      try {
        call.run();
        return null;
      } catch (GatunException e) {
        return e.code();
      }
    }
  }
}
