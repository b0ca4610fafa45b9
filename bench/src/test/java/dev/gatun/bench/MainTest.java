package dev.gatun.bench;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class MainTest {
  @Test
  void aPatternMatchesFromTheStartOfAWordInAnyCase() {
    assertThat("motion.MotionBenchmark.move").containsPattern(Main.fromWordStart("Move"));
    assertThat("churn.AddRemove.sparse")
        .containsPattern(Main.fromWordStart("orbit|remove"))
        .doesNotContainPattern(Main.fromWordStart("move"));
  }

  @Test
  void packagesHaveNoCycles() {
    slices()
        .matching("dev.gatun.(**)")
        .should()
        .beFreeOfCycles()
        .check(
            new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.gatun.bench"));
  }
}
