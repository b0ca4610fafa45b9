package dev.gatun.persist;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Resource;
import dev.gatun.component.Struct;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.memory.Entities;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.persist.Samples.Aim;
import dev.gatun.persist.Samples.Health;
import dev.gatun.persist.Samples.Hit;
import dev.gatun.persist.Samples.Mood;
import dev.gatun.persist.Samples.Position;
import dev.gatun.query.Changed;
import dev.gatun.query.Removed;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.state.Stateful;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;

/** The run that the checked-in saves hold. Its {@code main} writes one, for a new version. */
@SuppressWarnings("ArrayRecordComponent")
record Archive(World world, Schedule schedule) implements AutoCloseable {
  static final ComponentType<Struct> COUNTS =
      ComponentType.builder(
              "Counts",
              Layout.builder()
                  .add("small", FieldType.UNSIGNED_BYTE)
                  .add("middle", FieldType.UNSIGNED_INT)
                  .add("large", FieldType.UNSIGNED_LONG)
                  .build())
          .build();

  @Resource
  record Series(
      short[] shorts, char[] chars, int[] ints, float[] floats, double[] doubles, boolean open) {}

  static final class Diary implements Stateful {
    long seen;

    @Once
    void note(Events.Reader<Hit> hits, Removals<Health> removals, World world) {
      while (hits.next()) {
        seen = 31 * seen + hits.get().damage();
      }
      while (removals.next()) {
        seen = 31 * seen + removals.entity();
      }
      world.setResource(Long.class, seen);
    }

    @Each
    @Changed(Health.class)
    static void flinch(PositionMut position) {
      position.y(position.y() + 1);
    }

    @Each
    @Removed(Aim.class)
    static void relax(PositionMut position) {
      position.z(position.z() + 1);
    }

    @Override
    public void save(DataOutput out) throws IOException {
      out.writeLong(seen);
    }

    @Override
    public void restore(DataInput in) throws IOException {
      seen = in.readLong();
    }
  }

  /** Returns the same program, with nothing in its world. */
  static Archive empty() {
    return of(Samples.newWorld());
  }

  static Archive full() {
    Archive archive = of(Samples.everything());
    World world = archive.world();
    long wounded = world.spawn(new Position(0, 0, 0), new Health(1, 1), new Aim(0));
    retireASlot(world);
    world.makePrefab(
        world.spawn(COUNTS.newStruct().set("small", 255).set("middle", 1L << 31).set("large", -1)));
    world.setResource(
        new Series(
            new short[] {1},
            new char[] {'b'},
            new int[] {3},
            new float[] {4},
            new double[] {5},
            false));
    archive.schedule().setTimeScale(0.5);
    archive.schedule().setEnabled("never", false);
    archive.schedule().tick(0.25);

    world.remove(wounded, Health.class);
    world.remove(wounded, Aim.class);
    world.writer(Hit.class).send(new Hit(13, wounded));
    world.despawn(world.spawn());
    return archive;
  }

  public static void main(String[] arguments) {
    try (Archive archive = full()) {
      SaveFile.save(archive.schedule(), Path.of(arguments[0]));
    }
  }

  private static void retireASlot(World world) {
    long worn;
    do {
      worn = world.spawn();
      world.despawn(worn);
    } while (Entities.generation(worn) < Entities.LAST_GENERATION);
  }

  private static Archive of(World world) {
    world.register(COUNTS);
    world.setResource(Mood.ASLEEP);
    return new Archive(
        world,
        Schedule.builder(world)
            .threads(1)
            .simd(SimdMode.OFF)
            .fixedStep(0.1)
            .add(DiarySystems.ALL)
            .add(SystemSpec.exclusive("doze", World::spawn).onEnter(Mood.ASLEEP))
            .add(SystemSpec.exclusive("never", World::spawn))
            .build());
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
