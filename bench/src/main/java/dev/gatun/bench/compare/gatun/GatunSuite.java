package dev.gatun.bench.compare.gatun;

import dev.gatun.bench.compare.job.FloatList;
import dev.gatun.bench.compare.job.Inputs;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.motion.Body;
import dev.gatun.bench.motion.Body.Position;
import dev.gatun.bench.motion.Body.Velocity;
import dev.gatun.bench.motion.Kernel;
import dev.gatun.bench.motion.Particle;
import dev.gatun.bench.motion.PlainMotionSystems;
import dev.gatun.bench.motion.PositionMut;
import dev.gatun.bench.motion.PositionRef;
import dev.gatun.bench.motion.VelocityRef;
import dev.gatun.bench.motion.WarmUp;
import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.memory.Layout;
import dev.gatun.persist.SaveFile;
import dev.gatun.query.Query;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** Gatun in the suite, and in the move over many tables. */
public final class GatunSuite {
  /** The peer saves to memory, so Gatun's file goes there too where it can. */
  private static final Path MEMORY_FOLDER = Path.of("/dev/shm");

  private static final int MOVE_TABLES = 1000;

  private GatunSuite() {}

  @Component
  record Transform(Matrix4f matrix) {}

  @Component
  record Rotation(float x, float y, float z) {}

  @Archetype
  record Thing(Transform transform, Position position, Rotation rotation, Velocity velocity) {}

  @Component
  record Data(float value) {}

  @Component
  record A(float value) {}

  @Component
  record B(float value) {}

  @Component
  record C(float value) {}

  @Component
  record D(float value) {}

  @Component
  record E(float value) {}

  @Each
  static void advance(PositionMut p, VelocityRef v) {
    p.x(p.x() + v.x());
    p.y(p.y() + v.y());
    p.z(p.z() + v.z());
  }

  @Each
  static void invert(TransformMut transform, PositionMut p) {
    Matrix4f matrix = transform.matrix();
    Vector3f turned = Inputs.invertAndTurn(matrix, new Vector3f(p.x(), p.y(), p.z()));
    transform.matrix(matrix);
    p.x(turned.x);
    p.y(turned.y);
    p.z(turned.z);
  }

  @Each
  static void twice(DataMut data) {
    data.value(data.value() * 2);
  }

  @Each
  static void ab(AMut a, BMut b) {
    float was = a.value();
    a.value(b.value());
    b.value(was);
  }

  @Each
  static void cd(CMut c, DMut d) {
    float was = c.value();
    c.value(d.value());
    d.value(was);
  }

  @Each
  static void ce(CMut c, EMut e) {
    float was = c.value();
    c.value(e.value());
    e.value(was);
  }

  public static Trial insert(int entities) {
    return new Trial.Spawn<>(
        () -> {
          World world = World.create();
          Things things = Things.in(world);
          for (int i = 0; i < entities; i++) {
            things.spawn(thing(new Matrix4f(), i));
          }
          return world;
        },
        GatunSuite::report,
        World::close);
  }

  public static Trial insertInBulk(int entities) {
    return new Trial.Spawn<>(() -> filled(entities), GatunSuite::report, World::close);
  }

  public static Trial iterate(int entities) {
    World world = filled(entities);
    return ticking(
        world,
        Schedule.builder(world).threads(1).add(GatunSuiteSystems.ADVANCE),
        () -> report(world));
  }

  public static Trial heavy(int entities) {
    World world = World.create();
    world.spawnMany(entities, List.of(thing(Inputs.rotation(), 1)));
    return ticking(
        world,
        Schedule.builder(world).add(GatunSuiteSystems.INVERT),
        () -> {
          FloatList numbers = new FloatList();
          world.query(PositionRef.class).forEach(p -> numbers.add(p.x(), p.y(), p.z()));
          return numbers.sorted();
        });
  }

  public static Trial saveAndLoad(int entities) {
    World saved = filled(entities);
    World loaded = World.create();
    File file = newFile();
    return new Trial.Repeated(
        () -> {
          SaveFile.save(saved, file.toPath());
          var _ = SaveFile.load(loaded, file.toPath());
        },
        () -> report(loaded),
        () -> {
          saved.close();
          loaded.close();
          file.delete();
        });
  }

  public static Trial moveFragmented(int entities) {
    World world = World.create();
    List<ComponentType<Struct>> tags =
        IntStream.range(0, MOVE_TABLES)
            .mapToObj(i -> ComponentType.builder("Tag" + i, Layout.EMPTY).build())
            .toList();
    long[] ids = new long[entities];
    Arrays.setAll(ids, i -> world.spawn(Body.of(Particle.start(i)), tags.get(i % MOVE_TABLES)));
    return ticking(
        world,
        Schedule.builder(world).threads(1).add(PlainMotionSystems.MOVE),
        () -> GatunSpawn.report(world, ids));
  }

  public static Trial fragmented(int entities) {
    World world = World.create();
    List<ComponentType<Struct>> letters =
        IntStream.range(0, Inputs.TABLES).mapToObj(i -> Components.number("Letter" + i)).toList();
    for (int i = 0; i < entities; i++) {
      world.spawn(new Data(i), letters.get(i % Inputs.TABLES));
    }
    return ticking(
        world,
        Schedule.builder(world).threads(1).add(GatunSuiteSystems.TWICE),
        () -> {
          FloatList numbers = new FloatList();
          world.query(DataRef.class).forEach(data -> numbers.add(data.value()));
          return numbers.sorted();
        });
  }

  /** Three systems swap numbers, over four tables. */
  public static Trial schedule(int entities) {
    World world = World.create();
    A a = new A(Inputs.A);
    B b = new B(Inputs.B);
    C c = new C(Inputs.C);
    world.spawnMany(entities / 4, List.of(a, b));
    world.spawnMany(entities / 4, List.of(a, b, c));
    world.spawnMany(entities / 4, List.of(a, b, c, new D(Inputs.D)));
    world.spawnMany(entities / 4, List.of(a, b, c, new E(Inputs.E)));
    ScheduleBuilder systems =
        Schedule.builder(world)
            .add(GatunSuiteSystems.AB)
            .add(GatunSuiteSystems.CD)
            .add(GatunSuiteSystems.CE);
    return ticking(
        world,
        systems,
        () -> {
          FloatList numbers = new FloatList();
          numbers.add(sorted(world.query(ARef.class), ARef::value));
          numbers.add(sorted(world.query(BRef.class), BRef::value));
          numbers.add(sorted(world.query(CRef.class), CRef::value));
          numbers.add(sorted(world.query(DRef.class), DRef::value));
          numbers.add(sorted(world.query(ERef.class), ERef::value));
          return numbers.toArray();
        });
  }

  private static Trial ticking(World world, ScheduleBuilder systems, Supplier<float[]> report) {
    Schedule schedule = systems.build();
    WarmUp.await(schedule);
    return new Trial.Repeated(
        () -> schedule.tick(Kernel.STEP),
        report,
        () -> {
          schedule.close();
          world.close();
        });
  }

  private static <V> float[] sorted(Query<V> query, Function<V, Float> value) {
    FloatList numbers = new FloatList();
    query.forEach(view -> numbers.add(value.apply(view)));
    return numbers.sorted();
  }

  private static File newFile() {
    try {
      return File.createTempFile(
          "suite", ".gatun", Files.isWritable(MEMORY_FOLDER) ? MEMORY_FOLDER.toFile() : null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Thing thing(Matrix4f matrix, float x) {
    return new Thing(
        new Transform(matrix), new Position(x, 0, 0), new Rotation(2, 0, 0), new Velocity(3, 4, 5));
  }

  private static World filled(int entities) {
    World world = World.create();
    Things.in(world).spawn(entities, thing(new Matrix4f(), 0), (i, thing) -> thing.position().x(i));
    return world;
  }

  private static float[] report(World world) {
    FloatList numbers = new FloatList();
    Things.in(world)
        .forEach(thing -> {
          numbers.add(
              Inputs.trace(thing.transform().matrix()),
              thing.position().x() + thing.position().y() + thing.position().z(),
              thing.rotation().x(),
              thing.velocity().x());
        });
    return numbers.sorted();
  }
}
