package dev.gatun.demo.melt;

import dev.gatun.demo.melt.Dynamics.Box;
import dev.gatun.demo.melt.Dynamics.Place;
import dev.gatun.demo.melt.Dynamics.Site;
import dev.gatun.demo.melt.Dynamics.Velocity;
import dev.gatun.world.World;
import java.util.SplittableRandom;
import org.joml.Vector3d;

/** The start of the melt: a face-centred cubic crystal that is too hot to last. */
final class Crystal {
  private static final double DENSITY = 0.8442;
  private static final double[][] BASIS = {{0, 0, 0}, {0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}};

  /** Three cells a side make the least box that is twice as wide as the cutoff. */
  private static final int LEAST_SITES = 108;

  private Crystal() {}

  /** A count that fills no block of cells leaves vacancies, and the box keeps the density. */
  static void spawn(World world, int atoms, double temperature) {
    int wanted = Math.max(atoms, LEAST_SITES);
    int[] cells = {3, 3, 3};
    for (int axis = 0; sites(cells) < wanted; axis = (axis + 1) % 3) {
      cells[axis]++;
    }
    long sites = sites(cells);
    double side = StrictMath.cbrt(BASIS.length / DENSITY * ((double) wanted / sites));
    world.setResource(new Box(cells[0] * side, cells[1] * side, cells[2] * side));

    SplittableRandom random = new SplittableRandom(world.seed());
    Atoms.in(world)
        .spawn(
            atoms,
            (i, atom) -> {
              long site = i * sites / atoms;
              long cell = site / BASIS.length;
              long row = cell / cells[0];
              long layer = row / cells[1];
              double[] offset = BASIS[(int) (site % BASIS.length)];
              // A quarter of a cell keeps the outer atoms off the box's faces.
              double x = (cell % cells[0] + offset[0] + 0.25) * side;
              double y = (row % cells[1] + offset[1] + 0.25) * side;
              double z = (layer + offset[2] + 0.25) * side;
              atom.place().set(new Place(x, y, z));
              atom.site().set(new Site((float) x, (float) y, (float) z));
              atom.velocity()
                  .set(
                      new Velocity(
                          random.nextDouble(-1, 1),
                          random.nextDouble(-1, 1),
                          random.nextDouble(-1, 1)));
            });
    heat(world, atoms, temperature);
  }

  /** Takes the drift out of the velocities, and scales them to the exact temperature. */
  private static void heat(World world, int atoms, double temperature) {
    Vector3d drift = new Vector3d();
    world.query(VelocityRef.class).forEach(v -> drift.add(v.x(), v.y(), v.z()));
    drift.div(atoms);
    double[] squares = {0};
    world
        .query(VelocityRef.class)
        .forEach(v -> squares[0] += drift.distanceSquared(v.x(), v.y(), v.z()));
    double scale = atoms == 1 ? 0 : Math.sqrt(temperature * Thermo.freedoms(atoms) / squares[0]);
    world
        .query(VelocityMut.class)
        .forEach(v -> {
          v.x((v.x() - drift.x) * scale);
          v.y((v.y() - drift.y) * scale);
          v.z((v.z() - drift.z) * scale);
        });
  }

  private static long sites(int[] cells) {
    return (long) BASIS.length * cells[0] * cells[1] * cells[2];
  }
}
