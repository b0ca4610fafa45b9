package dev.gatun.spatial.grid;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Random points in a random kind of space, and the answers that brute force gives for them. */
final class Cloud {
  record Found(long entity, double dx, double dy, double dz, double distanceSquared, int label) {}

  private static final List<Axis> AXES = List.of(Axis.X, Axis.Y, Axis.Z);
  private static final double[] ODD = {
    Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1e30, -3e38, 1e12, -0.0, 1e-40
  };

  final GridSpec spec;
  final GridField label;
  final double size;

  private final Random random;
  private final int dimensions;
  private final boolean doubles;
  private final int shape;
  private final double oddShare;
  private final double min;
  private final boolean[] periodic = new boolean[3];
  private final ComponentType<Struct> place;
  private final List<double[]> points = new ArrayList<>();
  private final List<Long> entities = new ArrayList<>();

  Cloud(Random random) {
    this.random = random;
    dimensions = 2 + random.nextInt(2);
    doubles = random.nextBoolean();
    shape = random.nextInt(4);
    oddShare = random.nextInt(3) == 0 ? 0.01 : 0;
    size = 1 << random.nextInt(2, 8);
    min = random.nextInt(-100, 100);
    FieldType type = doubles ? FieldType.DOUBLE : FieldType.FLOAT;
    Layout layout =
        Layout.builder()
            .add("label", FieldType.INT)
            .add("a", type)
            .add("b", type)
            .add("c", type)
            .build();
    place =
        ComponentType.builder("test.Place", layout)
            .storage(random.nextBoolean() ? Storage.SPLIT : Storage.PACKED)
            .build();
    GridSpec.Builder builder =
        GridSpec.builder(place, Arrays.copyOf(new String[] {"a", "b", "c"}, dimensions))
            .cellSize(random.nextBoolean() ? 1 : size * Math.pow(2, random.nextDouble(-9, 1)))
            .copy(place, "label");
    int everyAxis = random.nextInt(5);
    for (int axis = 0; axis < dimensions; axis++) {
      int kind = everyAxis < 3 ? everyAxis : random.nextInt(3);
      periodic[axis] = kind == 0;
      if (kind == 0) {
        builder.periodic(AXES.get(axis), min, min + size);
      } else if (kind == 1) {
        builder.bounded(AXES.get(axis), min, min + size);
      }
    }
    spec = builder.build();
    label = spec.field(place, "label");
  }

  /** Spawns into two tables. */
  void spawn(World world, int count) {
    for (int i = 0; i < count; i++) {
      double[] point = anyPoint();
      Struct value = place.newStruct();
      value.set("label", points.size());
      for (int axis = 0; axis < 3; axis++) {
        String field = "abc".substring(axis, axis + 1);
        if (doubles) {
          value.set(field, point[axis]);
        } else {
          value.set(field, (float) point[axis]);
        }
      }
      points.add(point);
      entities.add(i % 3 == 0 ? world.spawn(value, new Kinds.Marked()) : world.spawn(value));
    }
  }

  /** Coordinates are multiples of a power of two, so that wrapping them is exact. */
  double[] anyPoint() {
    double[] point = new double[3];
    double along = random.nextDouble();
    for (int axis = 0; axis < dimensions; axis++) {
      double at =
          switch (shape) {
            case 0 -> size * random.nextDouble(-0.2, 1.2);
            case 1 -> random.nextInt((int) size + 1);
            case 2 -> size * (random.nextInt(2) + 0.03 * random.nextGaussian());
            default -> size * along * 3;
          };
      at =
          random.nextDouble() < oddShare
              ? ODD[random.nextInt(ODD.length)]
              : min + Math.rint(at * 1024) / 1024;
      // The image of so remote a point depends on rounding.
      at =
          periodic[axis] && Double.isFinite(at) && (Math.abs(at) > 1e6 || Math.abs(at) < 1e-6)
              ? 0
              : at;
      point[axis] = doubles ? at : (float) at;
    }
    return point;
  }

  long anyEntity() {
    return entities.isEmpty() ? 0 : entities.get(random.nextInt(entities.size()));
  }

  double[] pointOf(long entity) {
    return points.get(entities.indexOf(entity));
  }

  int finiteCount() {
    return (int) points.stream().filter(Cloud::isFinite).count();
  }

  Search around(Grid grid, double[] point) {
    return dimensions == 2
        ? grid.around(point[0], point[1])
        : grid.around(point[0], point[1], point[2]);
  }

  List<Found> drain(Neighbors neighbours) {
    List<Found> found = new ArrayList<>();
    try (Neighbors near = neighbours) {
      while (near.next()) {
        found.add(
            new Found(
                near.entity(),
                plain(0, near.dx()),
                plain(1, near.dy()),
                plain(2, near.dz()),
                near.distanceSquared(),
                near.getInt(label)));
      }
    }
    return found;
  }

  /** Returns the entities within a radius in the order of their spawning. */
  List<Found> bruteForce(double[] centre, double radius, long except) {
    List<Found> found = new ArrayList<>();
    for (int i = 0; i < points.size() && isFinite(centre); i++) {
      double[] point = points.get(i);
      double dx = offset(0, centre, point);
      double dy = offset(1, centre, point);
      double dz = offset(2, centre, point);
      double squared = dx * dx + dy * dy + dz * dz;
      if (isFinite(point) && squared <= radius * radius && entities.get(i) != except) {
        found.add(new Found(entities.get(i), dx, dy, dz, squared, i));
      }
    }
    return found;
  }

  private double offset(int axis, double[] from, double[] to) {
    double offset = to[axis] - from[axis];
    return plain(axis, periodic[axis] ? Math.IEEEremainder(offset, size) : offset);
  }

  /** Drops the sign of zero, and of half a period, where both ways are as short. */
  private double plain(int axis, double offset) {
    return periodic[axis] && offset == -size / 2 ? size / 2 : offset + 0.0;
  }

  private static boolean isFinite(double[] point) {
    return Double.isFinite(point[0] + point[1] + point[2]);
  }
}
