package dev.gatun.persist;

import static dev.gatun.persist.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.persist.error.FileError;
import dev.gatun.registry.Registry;
import dev.gatun.world.World;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saves with one seeded program and loads with another, beside a model of what must come back. */
class LossModelTest {
  private static final SaveLoader LOADER = SaveFile.loader().registry(Registry.discover());
  private static final int TYPES = 5;
  private static final List<Storage> STORAGES =
      List.of(Storage.SPLIT, Storage.PACKED, Storage.SPARSE);
  private static final List<FieldType> NUMBERS =
      List.of(
          FieldType.BYTE,
          FieldType.UNSIGNED_BYTE,
          FieldType.SHORT,
          FieldType.CHAR,
          FieldType.INT,
          FieldType.UNSIGNED_INT,
          FieldType.LONG,
          FieldType.UNSIGNED_LONG,
          FieldType.FLOAT,
          FieldType.DOUBLE);

  @TempDir private Path folder;

  @Test
  void aChangedNumberIsRefusedExactlyIfItsValueWouldChange() {
    int refused = 0;
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      ComponentType<Struct> was = numberType(random);
      ComponentType<Struct> now = numberType(random);
      try (World old = World.create();
          World world = World.create()) {
        Struct saved = anyValue(was, random);
        long entity = old.spawn(saved);
        world.register(now);
        Path file = save(old);

        List<String> losses = LOADER.acceptLosses().load(world, file).losses();
        Struct loaded = world.getStruct(entity, now);
        boolean kept = exactly(loaded).compareTo(exactly(saved)) == 0;
        assertThat(losses).as("seed %s: %s became %s", seed, saved, loaded).hasSize(kept ? 0 : 1);
        world.despawn(entity);
        if (kept) {
          LOADER.load(world, file);
        } else {
          refused++;
          assertRefused(FileError.MIGRATION_FAILED, () -> LOADER.load(world, file))
              .hasMessageContainingAll(losses.getFirst(), "acceptLosses()");
        }
        assertThat(world.isAlive(entity)).isEqualTo(kept);
      }
    }
    assertThat(refused).isBetween(50, 250);
  }

  @Test
  void entitiesGainNewRequirementsAndNotThoseThatWereRemoved() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      long shape = random.nextLong();
      List<ComponentType<Struct>> was = program(new Random(shape), random);
      List<ComponentType<Struct>> now =
          program(new Random(seed % 3 == 0 ? random.nextLong() : shape), random);
      try (World old = World.create();
          World same = World.create();
          World world = World.create()) {
        Map<Long, Set<Integer>> saved = populate(old, was, random);
        Path file = save(old);
        was.forEach(same::register);
        now.forEach(world::register);

        LOADER.load(same, file);
        assertThat(same.stateHash()).as("seed %s", seed).isEqualTo(old.stateHash());

        LOADER.load(world, file);
        for (var entry : saved.entrySet()) {
          long entity = entry.getKey();
          assertThat(typesOf(world, entity, now))
              .as("seed %s", seed)
              .isEqualTo(expected(entry.getValue(), saved, was, now));
          for (int type : entry.getValue()) {
            assertThat(world.getStruct(entity, now.get(type)).getLong("n"))
                .isEqualTo(old.getStruct(entity, was.get(type)).getLong("n"));
          }
        }
      }
    }
  }

  /** A type may require those before it, so one pass from the last finds all. */
  private static Set<Integer> expected(
      Set<Integer> had,
      Map<Long, Set<Integer>> saved,
      List<ComponentType<Struct>> was,
      List<ComponentType<Struct>> now) {
    Set<Integer> types = new HashSet<>(had);
    for (int type = TYPES - 1; type > 0; type--) {
      for (int other = 0; types.contains(type) && other < type; other++) {
        List<Integer> pair = List.of(type, other);
        boolean removed =
            was.get(type).requirements().contains(was.get(other))
                && saved.values().stream()
                    .anyMatch(each -> each.contains(pair.get(0)) && !each.contains(pair.get(1)));
        if (now.get(type).requirements().contains(now.get(other))
            && !(removed && had.contains(type))) {
          types.add(other);
        }
      }
    }
    return types;
  }

  private static List<ComponentType<Struct>> program(Random storages, Random requirements) {
    List<ComponentType<Struct>> types = new ArrayList<>();
    while (types.size() < TYPES) {
      types.add(
          ComponentType.builder(
                  "game.T" + types.size(), Layout.builder().add("n", FieldType.INT).build())
              .storage(STORAGES.get(storages.nextInt(STORAGES.size())))
              .requires(
                  types.stream()
                      .filter(_ -> requirements.nextInt(4) == 0)
                      .toArray(ComponentType<?>[]::new))
              .build());
    }
    return types;
  }

  private static Map<Long, Set<Integer>> populate(
      World world, List<ComponentType<Struct>> types, Random random) {
    Map<Long, Set<Integer>> entities = new HashMap<>();
    for (int i = 1; i <= 8; i++) {
      long entity = world.spawn();
      for (ComponentType<Struct> type : types) {
        if (random.nextInt(3) == 0) {
          world.add(entity, type.newStruct().set("n", i));
        }
      }
      if (random.nextInt(4) == 0) {
        world.remove(entity, types.get(random.nextInt(TYPES)));
      }
      entities.put(entity, typesOf(world, entity, types));
    }
    return entities;
  }

  private static Set<Integer> typesOf(World world, long entity, List<ComponentType<Struct>> types) {
    return Set.copyOf(
        IntStream.range(0, TYPES).filter(i -> world.has(entity, types.get(i))).boxed().toList());
  }

  private static ComponentType<Struct> numberType(Random random) {
    FieldType type = NUMBERS.get(random.nextInt(NUMBERS.size()));
    return ComponentType.builder("game.Purse", Layout.builder().add("n", type).build()).build();
  }

  /** Mostly at or beside a power of two, where the types' ranges end. */
  private static Struct anyValue(ComponentType<Struct> type, Random random) {
    Struct struct = type.newStruct();
    FieldType field = type.layout().fields().getFirst().type();
    int power = List.of(1, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64).get(random.nextInt(11));
    int sign = random.nextInt(4) == 0 ? -1 : 1;
    if (field == FieldType.FLOAT || field == FieldType.DOUBLE) {
      double value = sign * Math.scalb(1.0, power) + random.nextInt(-2, 3) / 2.0;
      return struct.set("n", field == FieldType.FLOAT ? (double) (float) value : value);
    }
    long bits = sign * (1L << power) + random.nextInt(-1, 2);
    for (int i = 0; i < field.byteSize(); i++) {
      struct.memory().asByteBuffer().put(i, (byte) (bits >> (8 * i)));
    }
    return struct;
  }

  private static BigDecimal exactly(Struct struct) {
    return switch (struct.type().layout().fields().getFirst().type()) {
      case FLOAT, DOUBLE -> new BigDecimal(struct.getDouble("n"));
      case UNSIGNED_LONG -> new BigDecimal(Long.toUnsignedString(struct.getLong("n")));
      default -> BigDecimal.valueOf(struct.getLong("n"));
    };
  }

  private Path save(World world) {
    Path file = folder.resolve("save");
    SaveFile.save(world, file);
    return file;
  }
}
