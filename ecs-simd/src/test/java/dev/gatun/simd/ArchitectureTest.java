package dev.gatun.simd;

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
          .importPackages("dev.gatun.simd", "dev.gatun.math");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.gatun.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void nothingUsesRawAddresses() {
    noClasses()
        .should()
        .callMethodWhere(target(nameMatching("reinterpret|ofAddress")))
        .check(CLASSES);
  }

  @Test
  void theDataflowAndItsPlanKnowNoBytecode() {
    noClasses()
        .that()
        .resideInAnyPackage("..simd.flow", "..simd.plan")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.lang.classfile..", "..simd.bytecode", "..simd.read", "..simd.emit")
        .check(CLASSES);
  }

  @Test
  void onlyEmittedCodeNamesTheVectorApi() {
    noClasses().should().dependOnClassesThat().resideInAPackage("jdk.incubator..").check(CLASSES);
  }
}
