package dev.gatun.core;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueryArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.gatun");

  /** Each layer may use only those before it. */
  private static final List<String> LAYERS =
      List.of("spi", "component", "storage", "query", "command", "world", "schedule");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.gatun.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void layersPointOneWay() {
    for (int layer = 0; layer + 1 < LAYERS.size(); layer++) {
      String[] later =
          LAYERS.subList(layer + 1, LAYERS.size()).stream()
              .map(name -> "dev.gatun.." + name + "..")
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage("dev.gatun.." + LAYERS.get(layer) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(later)
          .check(MAIN);
    }
  }

  @Test
  void noAddressIsTurnedIntoASegment() {
    noClasses().should().callMethodWhere(target(nameMatching("reinterpret|ofAddress"))).check(MAIN);
  }
}
