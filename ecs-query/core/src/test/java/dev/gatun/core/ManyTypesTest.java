package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.error.ComponentError;
import dev.gatun.error.WorldError;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Worlds with more sparse types than are simply asked, and types that are defined again. */
class ManyTypesTest {
  private static final Layout VALUE = Layout.builder().add("value", FieldType.INT).build();

  @Property(tries = 20)
  void entitiesKeepTheirOwnSparseComponents(@ForAll long seed) {
    Random random = new Random(seed);
    List<ComponentType<Struct>> types = sparseTypes(24);
    try (World world = World.create();
        Snapshot snapshot = Snapshot.of(world)) {
      Map<Long, Map<ComponentType<?>, Integer>> model = new HashMap<>();
      Map<Long, Map<ComponentType<?>, Integer>> captured = Map.of();
      for (int step = 0; step < 600; step++) {
        ComponentType<Struct> type = types.get(random.nextInt(types.size()));
        Struct value = type.newStruct().set("value", step);
        int choice = random.nextInt(40);
        if (model.size() < 3 || choice < 3) {
          world.spawnMany(random.nextInt(400), List.of(new Frozen()));
          model.put(world.spawn(value), new HashMap<>(Map.of(type, step)));
          continue;
        }
        long entity = model.keySet().stream().skip(random.nextInt(model.size())).findFirst().get();
        Map<ComponentType<?>, Integer> parts = model.get(entity);
        switch (choice) {
          case 3, 4 -> assertThat(world.despawn(entity)).isEqualTo(model.remove(entity) != null);
          case 5 -> model.put(world.copy(entity), new HashMap<>(parts));
          case 6 -> world.memory().trim();
          case 7 -> {
            snapshot.capture(world);
            captured = copyOf(model);
          }
          case 8 -> {
            snapshot.restore(world);
            model = copyOf(captured);
          }
          case 9, 10, 11, 12, 13, 14, 15, 16 ->
              assertThat(world.remove(entity, type)).isEqualTo(parts.remove(type) != null);
          default -> {
            world.add(entity, value);
            parts.put(type, step);
          }
        }
      }
      model.forEach((entity, parts) -> {
        assertThat(world.componentsOf(entity)).containsExactlyInAnyOrderElementsOf(parts.keySet());
        parts.forEach((type, value) ->
            assertThat(world.getStruct(entity, type).getLong("value")).isEqualTo((long) value));
      });
    }
  }

  @Test
  void aSparseTypeCostsItsValuesAndNothingOnceTheyAreGone() {
    try (World world = World.create()) {
      world.spawnMany(200_000, List.of(new Frozen()));
      long hero = world.spawn(new Frozen());
      world.memory().trim();
      long before = world.memory().bytesHeld();
      List<ComponentType<Struct>> types = sparseTypes(1000);
      types.forEach(world::register);
      assertThat(world.core().store().types().sparse()).isEmpty();

      types.subList(0, 50).forEach(type -> world.add(hero, type));
      assertThat(world.memory().bytesHeld() - before).isLessThan(50 * 4096);

      world.despawn(hero);
      world.memory().trim();
      assertThat(world.memory().bytesHeld()).isEqualTo(before);
      assertThat(world.core().store().types().sparse()).isEmpty();
    }
  }

  @Test
  void aTypeThatIsGivenTwiceAmongManyIsRefused() {
    List<Object> types = new ArrayList<>(sparseTypes(40));
    try (World world = World.create()) {
      assertThat(world.componentsOf(world.spawn(types.toArray()))).hasSize(40);
      assertThat(world.componentsOf(world.spawn(types.reversed().toArray()))).hasSize(40);

      types.add(types.get(30));
      assertRefused(WorldError.DUPLICATE_COMPONENT, () -> world.spawn(types.toArray()));
    }
  }

  @Test
  void observersHearOfADespawnInAnOrderThatHistoryDoesNotDecide() {
    List<ComponentType<Struct>> types = new ArrayList<>(sparseTypes(20));
    try (World world = World.create()) {
      List<ComponentType<?>> lost = new ArrayList<>();
      long entity = world.spawn();
      for (ComponentType<Struct> type : types) {
        var _ = world.observe(type).onRemove((_, _) -> lost.add(type));
        world.add(entity, type);
      }
      world.despawn(entity);

      types.sort(Comparator.comparingLong(ComponentType::stableId));
      assertThat(lost).isEqualTo(types);
    }
  }

  @Test
  void readersMayMeetTypesForTheFirstTimeTogether() throws Exception {
    List<ComponentType<Struct>> types = sparseTypes(3000);
    try (World world = World.create();
        ExecutorService threads = Executors.newFixedThreadPool(4)) {
      long entity = world.spawn(at(1), types.getFirst());
      Callable<Long> reader = () -> types.stream().filter(type -> world.has(entity, type)).count();

      for (Future<Long> found : threads.invokeAll(Collections.nCopies(4, reader))) {
        assertThat(found.get()).isEqualTo(1);
      }
      assertThat(world.core().store().types().all()).hasSize(types.size() + 1);
      assertThat(world.componentType("Buff2999")).isSameAs(types.getLast());
    }
  }

  @Test
  void aLaterDefinitionMayAddDefaultsAndRequirementsButNotChangeThem() {
    ComponentType<Struct> bare = mana().build();
    ComponentType<Struct> wand = ComponentType.builder("Wand", VALUE).requires(bare).build();
    ComponentType<?> health = ComponentType.of(Health.class);
    ComponentType<Struct> full = mana().defaults(s -> s.set("value", 40)).requires(health).build();
    try (World world = World.create()) {
      assertThat(world.getStruct(world.spawn(wand), bare).getLong("value")).isZero();
      world.register(full);
      long wizard = world.spawn(wand);
      assertThat(world.getStruct(wizard, full).getLong("value")).isEqualTo(40);
      assertThat(world.has(wizard, health)).isTrue();

      world.register(mana().defaults(s -> s.set("value", 40)).requires(health).build());
      assertRefused(
          ComponentError.TYPE_COLLISION,
          () -> world.register(mana().defaults(s -> s.set("value", 41)).build()));
      assertRefused(
          ComponentError.TYPE_COLLISION,
          () -> world.register(mana().requires(ComponentType.of(Frozen.class)).build()));
      assertThat(world.getStruct(world.spawn(full), full).getLong("value")).isEqualTo(40);
    }
  }

  private static ComponentType.Builder mana() {
    return ComponentType.builder("Mana", VALUE);
  }

  private static List<ComponentType<Struct>> sparseTypes(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> ComponentType.builder("game.Buff" + i, VALUE).storage(Storage.SPARSE).build())
        .toList();
  }

  private static Map<Long, Map<ComponentType<?>, Integer>> copyOf(
      Map<Long, Map<ComponentType<?>, Integer>> model) {
    Map<Long, Map<ComponentType<?>, Integer>> copy = new HashMap<>();
    model.forEach((entity, parts) -> copy.put(entity, new HashMap<>(parts)));
    return copy;
  }
}
