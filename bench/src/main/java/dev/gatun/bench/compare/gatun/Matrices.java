package dev.gatun.bench.compare.gatun;

import dev.gatun.bench.compare.job.Inputs;
import dev.gatun.bench.compare.job.Numbers;
import dev.gatun.bench.compare.job.RepeatedTrial;
import dev.gatun.bench.compare.job.SpawnTrial;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.motion.Position;
import dev.gatun.bench.motion.PositionMut;
import dev.gatun.bench.motion.PositionRef;
import dev.gatun.bench.motion.Velocity;
import dev.gatun.bench.motion.VelocityRef;
import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.persist.SaveFile;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** The jobs on entities with a matrix and three vectors. */
public final class Matrices {
  /** The peer saves to memory, so Gatun's file goes there too where it can. */
  private static final Path MEMORY_FOLDER = Path.of("/dev/shm");

  private Matrices() {}

  @Component
  record Transform(Matrix4f matrix) {}

  @Component
  record Rotation(float x, float y, float z) {}

  @Archetype
  record Thing(Transform transform, Position position, Rotation rotation, Velocity velocity) {}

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

  public static Trial insert(int entities) {
    return new SpawnTrial<>(
        () -> {
          World world = World.create();
          Things things = Things.in(world);
          for (int i = 0; i < entities; i++) {
            things.spawn(thing(new Matrix4f(), i));
          }
          return world;
        },
        Matrices::report,
        World::close);
  }

  public static Trial insertInBulk(int entities) {
    return new SpawnTrial<>(() -> filled(entities), Matrices::report, World::close);
  }

  public static Trial iterate(int entities) {
    World world = filled(entities);
    return Ticks.of(
        world,
        Schedule.builder(world).threads(1).add(MatricesSystems.ADVANCE),
        () -> report(world));
  }

  public static Trial heavy(int entities) {
    World world = World.create();
    world.spawnMany(entities, List.of(thing(Inputs.rotation(), 1)));
    return Ticks.of(
        world,
        Schedule.builder(world).add(MatricesSystems.INVERT),
        () -> {
          Numbers numbers = new Numbers();
          world.query(PositionRef.class).forEach(p -> numbers.add(p.x(), p.y(), p.z()));
          return numbers.sorted();
        });
  }

  public static Trial saveAndLoad(int entities) {
    World saved = filled(entities);
    World loaded = World.create();
    File file = newFile();
    return new RepeatedTrial(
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
    Numbers numbers = new Numbers();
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
