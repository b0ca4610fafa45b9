package dev.gatun.demo.melt;

import dev.gatun.demo.melt.Dynamics.Box;
import dev.gatun.demo.melt.Dynamics.Kinetic;
import dev.gatun.demo.melt.Dynamics.Pairs;
import dev.gatun.demo.scene.Report;
import dev.gatun.world.World;
import java.util.Locale;

/** The state after a step. The energies are for each atom. */
record Thermo(double temperature, double pressure, double potential, double kinetic) {
  static Thermo of(World world) {
    int atoms = Atoms.in(world).count();
    double kinetic = world.resource(Kinetic.class).energy();
    Pairs pairs = world.resource(Pairs.class);
    Box box = world.resource(Box.class);
    return new Thermo(
        2 * kinetic / freedoms(atoms),
        (2 * kinetic + pairs.virial()) / (3 * box.x() * box.y() * box.z()),
        pairs.energy() / atoms,
        kinetic / atoms);
  }

  /** The centre of mass is at rest, which takes three degrees of freedom. */
  static double freedoms(int atoms) {
    return Math.max(1, 3.0 * atoms - 3);
  }

  double total() {
    return potential + kinetic;
  }

  void report(Report report, String moment) {
    report
        .put("temperature" + moment, temperature)
        .put("pressure" + moment, pressure)
        .put("potentialEnergy" + moment, potential)
        .put("kineticEnergy" + moment, kinetic)
        .put("energy" + moment, total());
  }

  String describe() {
    return String.format(
        Locale.ROOT,
        "temperature %.7f, pressure %.7f, potential energy %.7f, total energy %.7f",
        temperature,
        pressure,
        potential,
        total());
  }
}
