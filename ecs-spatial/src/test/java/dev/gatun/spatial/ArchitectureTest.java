package dev.gatun.spatial;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.gatun.spatial");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.gatun.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void nothingUsesRawAddresses() {
    noClasses()
        .should()
        .callMethodWhere(target(nameMatching("reinterpret|ofAddress|address")))
        .check(CLASSES);
  }
}
