package dev.gatun.spatial.grid;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.spatial.grid.Kinds.Cargo;
import dev.gatun.system.Each;
import dev.gatun.system.ReadOnly;
import dev.gatun.world.World;

/**
 * Systems that search the grids of any {@link PointCloud}. Sums of integers do not depend on the
 * order of neighbours, so brute force can check them.
 */
final class Searches {
  /** A chase stops at this many neighbours. */
  static final int ENOUGH = 3;

  private Searches() {}

  /** A question. An offset of {@code half} the period may have either sign. */
  @Component
  record Probe(double x, double y, double z, double radius, @EntityId long except, double half) {}

  @Component
  record Survey(long ways, @EntityId long nearest) {}

  @Component
  record Counts(int all, int marked) {}

  @Component
  record Chase(int taken, long cargo) {}

  /** What depends on the order of neighbours. */
  @Component
  record Trail(double pull, float weight, @EntityId long last) {}

  static final class All extends Grid {
    final GridField label;

    All(World world, PointCloud cloud) {
      super(world, cloud.spec);
      label = cloud.label;
    }
  }

  /** Holds the marked entities, in cells of another size. */
  static final class Loaded extends Grid {
    final GridField flag = field("flag");
    final GridField tiny = field("tiny");
    final GridField small = field("small");
    final GridField letter = field("letter");
    final GridField large = field("large");
    final GridField single = field("single");
    final GridField real = field("real");
    final GridField side = field("side");

    Loaded(World world, PointCloud cloud) {
      super(world, cloud.builder.cellSize(cloud.anyCellSize()).copy(Cargo.class).build());
    }

    private GridField field(String name) {
      return spec().field(Cargo.class, name);
    }
  }

  /** Keeps its sums in locals. */
  @Each
  static void survey(ProbeRef probe, SurveyMut survey, TrailMut trail, @ReadOnly All all) {
    if (all.spec().dimensions() == 2) {
      survey(all.around(probe.x(), probe.y()), probe, survey, trail, all);
    } else {
      survey(all.around(probe.x(), probe.y(), probe.z()), probe, survey, trail, all);
    }
  }

  private static void survey(
      Search search, ProbeRef probe, SurveyMut survey, TrailMut trail, All all) {
    long ways = 0;
    double pull = 0;
    double least = Double.POSITIVE_INFINITY;
    long nearest = 0;
    try (Neighbors near = search.except(probe.except()).within(probe.radius())) {
      while (near.next()) {
        double squared = near.distanceSquared();
        ways += way(near.getInt(all.label), near.dx(), near.dy(), near.dz(), squared, probe.half());
        pull += near.dx() / (probe.half() + near.distance());
        if (squared < least || (squared == least && near.entity() < nearest)) {
          least = squared;
          nearest = near.entity();
        }
      }
    }
    survey.ways(ways);
    survey.nearest(nearest);
    trail.pull(pull);
  }

  @Each
  static void count(ProbeRef at, CountsMut counts, @ReadOnly All all, @ReadOnly Loaded loaded) {
    if (all.spec().dimensions() == 2) {
      counts.all(all.around(at.x(), at.y()).except(at.except()).countWithin(at.radius()));
      counts.marked(loaded.around(at.x(), at.y()).countWithin(at.radius()));
    } else {
      counts.all(all.around(at.x(), at.y(), at.z()).except(at.except()).countWithin(at.radius()));
      counts.marked(loaded.around(at.x(), at.y(), at.z()).countWithin(at.radius()));
    }
  }

  /**
   * Keeps its sums in components, and has two searches open, of which some rows skip the second.
   */
  @Each
  static void chase(
      ProbeRef at, ChaseMut chase, TrailMut trail, @ReadOnly All all, @ReadOnly Loaded loaded) {
    chase.taken(0);
    chase.cargo(0);
    trail.weight(0);
    trail.last(0);
    if (all.spec().dimensions() == 2) {
      try (Neighbors prey = all.around(at.x(), at.y()).within(at.radius())) {
        if (takeOdd(prey, chase, trail, all)) {
          unload(loaded.around(at.x(), at.y()).within(at.radius()), chase, trail, loaded);
        }
      }
    } else {
      try (Neighbors prey = all.around(at.x(), at.y(), at.z()).within(at.radius())) {
        if (takeOdd(prey, chase, trail, all)) {
          unload(loaded.around(at.x(), at.y(), at.z()).within(at.radius()), chase, trail, loaded);
        }
      }
    }
  }

  private static boolean takeOdd(Neighbors prey, ChaseMut chase, TrailMut trail, All all) {
    while (prey.next()) {
      if ((prey.getInt(all.label) & 1) == 0) {
        continue;
      }
      chase.taken(chase.taken() + 1);
      trail.last(prey.entity());
      if (chase.taken() == ENOUGH) {
        break;
      }
    }
    return chase.taken() > 0;
  }

  private static void unload(Neighbors near, ChaseMut chase, TrailMut trail, Loaded grid) {
    try (near) {
      while (near.next()) {
        long worth =
            near.getBoolean(grid.flag)
                ? near.getInt(grid.tiny) + near.getLong(grid.small) + near.getInt(grid.letter)
                : near.getLong(grid.large) + (long) near.getDouble(grid.real);
        chase.cargo(chase.cargo() + worth + near.getInt(grid.side));
        trail.weight(trail.weight() + near.getFloat(grid.single));
      }
    }
  }

  /** Returns what a chase adds up for one neighbour. */
  @SuppressWarnings("EnumOrdinal") // That is how a grid gives enums.
  static long worth(Cargo cargo) {
    return cargo.side().ordinal()
        + (cargo.flag()
            ? cargo.tiny() + cargo.small() + cargo.letter()
            : cargo.large() + (long) cargo.real());
  }

  /** Mixes every bit of the way to a neighbour with its label. */
  static long way(int label, double dx, double dy, double dz, double squared, double half) {
    long bits = bits(dx, half) + 3 * bits(dy, half) + 5 * bits(dz, half) + 7 * bits(squared, half);
    return (1 + (bits ^ (bits >>> 29))) * (2 * label + 1);
  }

  private static long bits(double offset, double half) {
    return Double.doubleToRawLongBits(offset == -half ? half : offset + 0.0);
  }
}
