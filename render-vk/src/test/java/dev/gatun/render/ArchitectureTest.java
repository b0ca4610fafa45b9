package dev.gatun.render;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.gatun.render");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.gatun.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyTheVulkanWrappersTouchRawAddresses() {
    Set<String> raw = Set.of("reinterpret", "ofAddress", "address", "memAddress", "memByteBuffer");
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.gatun.render.vk")
        .should()
        .callMethodWhere(
            DescribedPredicate.describe("a raw address", call -> raw.contains(call.getName())))
        .check(CLASSES);
  }

  @Test
  void theRendererUsesOnlyTheEnginesPublicApi() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.gatun.internal..")
        .check(CLASSES);
  }
}
