package dev.gatun.demo;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses DEMO =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.gatun.demo");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.gatun.(**)").should().beFreeOfCycles().check(DEMO);
  }

  @Test
  void noSceneHandlesRawAddresses() {
    noClasses()
        .should()
        .callMethod(MemorySegment.class, "reinterpret", long.class)
        .orShould()
        .callMethod(MemorySegment.class, "address")
        .check(DEMO);
  }

  @Test
  void everySceneIsPlainJava() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator.vector")
        .check(DEMO);
  }
}
