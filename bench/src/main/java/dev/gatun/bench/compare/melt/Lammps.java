package dev.gatun.bench.compare.melt;

import dev.gatun.bench.interaction.melt.Crystal;
import dev.gatun.bench.interaction.melt.Melt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Runs the melt in LAMMPS, as one process with one thread, and reads its log. */
final class Lammps {
  /** Ends each run: the last line of energies, and then the time of the steps alone. */
  private static final Pattern LAP =
      Pattern.compile("(?m)^ *(\\d+) +(\\S+) +(\\S+) *\\nLoop time of (\\S+) on 1 procs");

  /** The program could not be started. */
  static final class Missing extends IOException {
    private static final long serialVersionUID = 1;

    Missing(String program, IOException cause) {
      super(
          "cannot start \"%s\". Install Debian's lammps, or name your own with --lammps PROGRAM."
              .formatted(program),
          cause);
    }
  }

  private final String program;

  /** Takes a name on the search path, or a file. */
  Lammps(String program) {
    // It will run in another folder.
    this.program =
        Path.of(program).getParent() == null
            ? program
            : Path.of(program).toAbsolutePath().toString();
  }

  /** Returns step 0, and then so many laps. */
  List<Lap> run(Crystal start, int laps, int steps) throws IOException {
    Path folder = Files.createTempDirectory("gatun-lammps");
    Path atoms = folder.resolve("atoms");
    Path input = folder.resolve("input");
    try {
      Files.writeString(atoms, dataFile(start));
      Files.writeString(input, script(laps, steps));
      List<Lap> done = read(execute(folder));
      if (done.size() != laps + 1) {
        throw new IOException("it reported %s runs, not %s".formatted(done.size(), laps + 1));
      }
      return done;
    } finally {
      Files.deleteIfExists(atoms);
      Files.deleteIfExists(input);
      Files.delete(folder);
    }
  }

  /** The settings of the benchmark that comes with LAMMPS, except that rebuilds are checked. */
  private static String script(int laps, int steps) {
    String setup =
        """
        units lj
        atom_style atomic
        read_data atoms
        pair_style lj/cut %s
        pair_coeff 1 1 1.0 1.0
        neighbor 0.3 bin
        neigh_modify delay 0 every 1 check yes
        fix 1 all nve
        timestep %s
        thermo_style custom step pe etotal
        thermo_modify format float %%.15g
        run 0 post no
        """
            .formatted(Melt.CUTOFF, Melt.STEP);
    return setup + "run %s pre no post no\n".formatted(steps).repeat(laps);
  }

  private String execute(Path folder) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(program, "-in", "input", "-log", "none", "-nocite")
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder.environment().put("OMP_NUM_THREADS", "1");
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new Missing(program, e);
    }
    process.getOutputStream().close();
    List<String> log = process.inputReader().lines().toList();
    int status = process.onExit().join().exitValue();
    if (status != 0) {
      throw new IOException(
          log.stream()
              .filter(line -> line.contains("ERROR") || line.contains("error"))
              .findFirst()
              .orElse("it ended with status " + status));
    }
    return String.join("\n", log);
  }

  private static List<Lap> read(String log) throws IOException {
    List<Lap> laps = new ArrayList<>();
    for (var lap = LAP.matcher(log); lap.find(); ) {
      try {
        laps.add(
            new Lap(
                Integer.parseInt(lap.group(1)),
                Double.parseDouble(lap.group(4)),
                Double.parseDouble(lap.group(2)),
                Double.parseDouble(lap.group(3))));
      } catch (NumberFormatException e) {
        throw new IOException("it reported something other than a number: " + e.getMessage(), e);
      }
    }
    return laps;
  }

  /** Gives LAMMPS the very doubles that Gatun starts from. */
  private static String dataFile(Crystal start) {
    StringBuilder text =
        new StringBuilder("The melt\n\n" + start.atoms() + " atoms\n1 atom types\n");
    for (String bounds : List.of("xlo xhi", "ylo yhi", "zlo zhi")) {
      text.append("0 ").append(start.side()).append(' ').append(bounds).append('\n');
    }
    text.append("\nMasses\n\n1 1\n\nAtoms\n");
    StringBuilder velocities = new StringBuilder("\n\nVelocities\n");
    for (int atom = 0; atom < start.atoms(); atom++) {
      text.append('\n').append(atom + 1).append(" 1");
      velocities.append('\n').append(atom + 1);
      for (int axis = 0; axis < 3; axis++) {
        text.append(' ').append(start.position(atom, axis));
        velocities.append(' ').append(start.velocity(atom, axis));
      }
    }
    return text.append(velocities).append('\n').toString();
  }
}
