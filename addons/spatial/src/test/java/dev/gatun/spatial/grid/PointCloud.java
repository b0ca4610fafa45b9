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
final class PointCloud {
  record Found(long entity, double dx, double dy, double dz, double distanceSquared, int label) {}

  private static final List<Axis> AXES = List.of(Axis.X, Axis.Y, Axis.Z);
  private static final double[] ODD = {
    Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1e30, -3e38, 1e12, -0.0, 1e-40
  };

  private static final List<FieldType> INTEGERS =
      List.of(FieldType.SHORT, FieldType.INT, FieldType.LONG);

  /** The settings of {@link #spec}, for grids that differ from it. */
  final GridSpec.Builder builder;

  final GridSpec spec;
  final GridField label;
  final double size;

  private final Random random;
  private final int dimensions;
  private final FieldType type;
  private final double unit;
  private final boolean rough;
  private final int shape;
  private final double oddShare;
  private final double min;
  private final boolean[] periodic = new boolean[3];
  private final ComponentType<Struct> place;
  private final List<double[]> points = new ArrayList<>();
  private final List<Long> entities = new ArrayList<>();

  PointCloud(Random random) {
    this.random = random;
    dimensions = 2 + random.nextInt(2);
    type =
        random.nextInt(5) == 0
            ? INTEGERS.get(random.nextInt(INTEGERS.size()))
            : random.nextBoolean() ? FieldType.DOUBLE : FieldType.FLOAT;
    // Squares of some units are too large or too small for a float.
    unit =
        INTEGERS.contains(type) || random.nextInt(4) > 0
            ? 1
            : Math.scalb(1.0, random.nextInt(3) == 0 ? 62 : random.nextInt(-82, -66));
    rough = random.nextBoolean();
    shape = random.nextInt(5);
    oddShare = random.nextInt(3) == 0 ? 0.01 : 0;
    size = unit * (random.nextInt(4, 8) << random.nextInt(6));
    min = unit * random.nextInt(-100, 100) * (random.nextInt(4) > 0 ? 1 : 1 << random.nextInt(24));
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
    builder =
        GridSpec.builder(place, Arrays.copyOf(new String[] {"a", "b", "c"}, dimensions))
            .cellSize(anyCellSize())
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

  double anyCellSize() {
    return switch (random.nextInt(3)) {
      case 0 -> unit;
      case 1 -> size / random.nextInt(1, 5);
      default -> size * Math.pow(2, random.nextDouble(-9, 1));
    };
  }

  /** Some radii are the distance to an entity, or the next number on either side of it. */
  double anyRadius(double[] centre) {
    return switch (random.nextInt(12)) {
      case 0 -> Double.POSITIVE_INFINITY;
      case 1 -> size / 2;
      case 2 -> size * random.nextDouble(0.35, 0.6);
      case 3, 4 -> unit * random.nextInt(4);
      case 5, 6, 7 -> {
        List<Found> near = bruteForce(centre, 2 * spec.cellSize(), 0);
        double distance =
            near.isEmpty() ? 0 : Math.sqrt(near.get(random.nextInt(near.size())).distanceSquared());
        yield distance + random.nextInt(distance > 0 ? -1 : 0, 2) * Math.ulp(distance);
      }
      default -> spec.cellSize() * random.nextDouble(4);
    };
  }

  /** Spawns into two tables, and returns the new entities. */
  List<Long> spawn(World world, int count) {
    for (int i = 0; i < count; i++) {
      double[] point = anyPoint();
      Struct value = value(points.size(), point);
      points.add(point);
      entities.add(i % 3 == 0 ? world.spawn(value, new Kinds.Marked()) : world.spawn(value));
    }
    return List.copyOf(entities.subList(entities.size() - count, entities.size()));
  }

  /** Gives about half of the entities another point. */
  void stir(World world) {
    for (int i = 0; i < points.size(); i++) {
      if (random.nextBoolean()) {
        points.set(i, anyPoint());
        world.set(entities.get(i), value(i, points.get(i)));
      }
    }
  }

  /** Despawns all but the first entities. */
  void shrink(World world, int count) {
    while (entities.size() > count) {
      world.despawn(entities.removeLast());
      points.removeLast();
    }
  }

  private Struct value(int number, double[] point) {
    Struct value = place.newStruct().set("label", number);
    for (int axis = 0; axis < 3; axis++) {
      value.set("abc".substring(axis, axis + 1), stored(point[axis]));
    }
    return value;
  }

  private Number stored(double coordinate) {
    return switch (type) {
      case SHORT -> Short.valueOf((short) coordinate);
      case INT -> Integer.valueOf((int) coordinate);
      case LONG -> Long.valueOf((long) coordinate);
      case FLOAT -> Float.valueOf((float) coordinate);
      default -> Double.valueOf(coordinate);
    };
  }

  /** Coordinates outside a period have few digits, so that wrapping them is exact. */
  double[] anyPoint() {
    double[] point = new double[3];
    double along = random.nextDouble();
    for (int axis = 0; axis < dimensions; axis++) {
      double at =
          switch (shape) {
            case 0 -> size * random.nextDouble(-0.2, 1.2);
            case 1 -> unit * random.nextInt((int) (size / unit) + 1);
            case 2 -> size * (random.nextInt(2) + 0.03 * random.nextGaussian());
            case 3 -> spec.cellSize() * random.nextDouble(0.4, 0.5);
            default -> size * along * 3;
          };
      if (!rough || (periodic[axis] && (at < unit / 16 || at >= size))) {
        at = Math.rint(at / unit * 1024) / 1024 * unit;
      }
      at += min;
      if (random.nextDouble() < oddShare) {
        double odd = ODD[random.nextInt(ODD.length)];
        // The image of so remote a point depends on rounding.
        at = periodic[axis] && (Double.isFinite(odd) || INTEGERS.contains(type)) ? 0 : odd;
      }
      point[axis] = stored(at).doubleValue();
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
    return (int) points.stream().filter(PointCloud::isFinite).count();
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
    if (!periodic[axis]) {
      return plain(axis, to[axis] - from[axis]);
    }
    double offset = image(to[axis]) - image(from[axis]);
    return plain(axis, Math.abs(offset) > size / 2 ? offset - Math.copySign(size, offset) : offset);
  }

  private double image(double coordinate) {
    return coordinate - size * Math.floor((coordinate - min) / size);
  }

  /** Drops the sign of zero, and of half a period, where both ways are as short. */
  private double plain(int axis, double offset) {
    return periodic[axis] && offset == -size / 2 ? size / 2 : offset + 0.0;
  }

  private static boolean isFinite(double[] point) {
    return Double.isFinite(point[0] + point[1] + point[2]);
  }
}
