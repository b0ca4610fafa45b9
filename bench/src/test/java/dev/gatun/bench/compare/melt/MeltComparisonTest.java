package dev.gatun.bench.compare.melt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.gatun.bench.interaction.melt.Crystal;
import dev.gatun.bench.interaction.melt.Melt;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Shell scripts stand in for LAMMPS")
class MeltComparisonTest {
  private static final int ATOMS = 108;

  private final StringWriter progress = new StringWriter();

  @Test
  void lammpsFollowsTheSamePath() throws IOException {
    Crystal start = new Crystal(500);
    List<Lap> laps;
    try {
      laps = new Lammps("lmp").run(start, 1, 15);
    } catch (Lammps.Missing e) {
      laps = abort("LAMMPS is not installed");
    }
    try (Melt melt = new Melt(start, 1)) {
      assertThat(laps).hasSize(2).first().matches(lap(melt, 0)::agreesWith);
      melt.advance(15);
      assertThat(laps.getLast()).matches(lap(melt, 15)::agreesWith);
      assertThat(laps.getLast().seconds()).isPositive();
    }
  }

  @Test
  void takesTheTimeOfLammpsFromItsLog(@TempDir Path folder) throws IOException {
    MeltComparison comparison = against(script(folder, printLog(0)));

    assertThat(comparison.time()).isTrue();
    assertThat(comparison.report())
        .containsPattern("atom and step .*\\| 1,000 ± 1 ")
        .containsPattern("step 0 +\\| -6.7733681 +\\| -6.7733681 ");
    assertThat(comparison.results().toJson()).contains("\"gatun\"", "\"lammps\"");
  }

  @Test
  void showsNoTimeOfAnotherMelt(@TempDir Path folder) throws IOException {
    MeltComparison comparison = against(script(folder, printLog(1e-6)));

    assertThat(comparison.time()).isFalse();
    assertThat(progress.toString()).contains("the energies differ");
    assertThat(comparison.report()).containsPattern("\\| failed +\\| +\\|");
  }

  @Test
  void passesOnWhyLammpsFailed(@TempDir Path folder) throws IOException {
    assertThat(against(script(folder, "echo 'ERROR: Lost atoms'; exit 1")).time()).isFalse();
    assertThat(against(script(folder, "echo Hello")).time()).isFalse();
    assertThat(progress.toString()).contains("ERROR: Lost atoms", "reported 0 runs");
  }

  @Test
  void goesOnWithoutLammps(@TempDir Path folder) {
    MeltComparison comparison = against(folder.resolve("absent"));

    assertThat(comparison.time()).isTrue();
    assertThat(progress.toString()).containsOnlyOnce("LAMMPS is missing");
    assertThat(comparison.report()).containsPattern("atom and step .*± .*\\| missing");
  }

  private MeltComparison against(Path program) {
    return new MeltComparison(program.toString(), ATOMS, 1, new PrintWriter(progress));
  }

  private static Lap lap(Melt melt, int step) {
    return new Lap(step, 0, melt.potentialEnergy(), melt.potentialEnergy() + melt.kineticEnergy());
  }

  /** Its steps take a microsecond an atom, and the first four far longer. */
  private static String printLog(double energyError) {
    StringBuilder commands = new StringBuilder();
    try (Melt melt = new Melt(new Crystal(ATOMS), 1)) {
      for (int step = 0; step <= 10; step++) {
        Lap lap = lap(melt, step);
        commands.append(
            "echo ' %s %s %s '\n".formatted(step, lap.potential() + energyError, lap.total()));
        commands.append(
            "echo Loop time of %s on 1 procs\n".formatted(step <= 4 ? 1 : ATOMS * 1e-6));
        melt.advance(1);
      }
    }
    return commands.toString();
  }

  private static Path script(Path folder, String commands) throws IOException {
    Path file = Files.writeString(folder.resolve("lmp"), "#!/bin/sh\n" + commands + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }
}
