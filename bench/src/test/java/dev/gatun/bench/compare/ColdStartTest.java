package dev.gatun.bench.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.bench.compare.compiled.NativeBuild;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ColdStartTest {
  private static final int ENTITIES = 100;

  @Test
  void getsATimeWithTheRightOutcomeFromANewProcess() throws IOException {
    try (NativeBuild build = new NativeBuild()) {
      build.arrays();

      assertThat(ColdStart.C.time(ENTITIES, build)).isPositive();
      assertThat(ColdStart.GATUN.time(ENTITIES, build)).isPositive();
    }
  }

  @Test
  void takesNoTimeFromARunThatWentWrong() throws IOException {
    assertThatThrownBy(() -> timeScript("echo result 5 1 2 3 4 5 6")).hasMessageContaining("gave");
    assertThatThrownBy(() -> timeScript("echo no memory; exit 3"))
        .hasMessageContainingAll("status 3", "no memory");
  }

  private static void timeScript(String script) throws IOException {
    try (NativeBuild build = new NativeBuild()) {
      Files.writeString(build.coldProgram("c"), "#!/bin/sh\n" + script + "\n")
          .toFile()
          .setExecutable(true);
      var _ = ColdStart.C.time(ENTITIES, build);
    }
  }
}
