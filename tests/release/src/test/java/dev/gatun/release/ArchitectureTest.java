package dev.gatun.release;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.Source;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.elements.ClassesShould;
import dev.gatun.memory.bits.Internal;
import dev.gatun.spi.Generated;
import java.io.ObjectInput;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of {@code docs/architecture.md}, over the main classes of all modules. */
class ArchitectureTest {
  private static final String[] PROGRAMS = {"demo", "examples", "bench"};
  private static final List<String> MODULES =
      Stream.of(Modules.LIBRARIES, List.of("ecs-codegen"), List.of(PROGRAMS))
          .flatMap(List::stream)
          .toList();
  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("jmh_generated"))
          .importPaths(MODULES.stream().map(Modules::classes).toList());

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.gatun.(**)").should().beFreeOfCycles().check(ALL);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      textBlock =
          """
          ecs-memory,  '',                                        ''
          ecs-simd,    ecs-memory,                                com.sun.management
          ecs-query,   ecs-memory ecs-simd,                       jdk.jfr
          ecs-codegen, ecs-memory,                                javax com.palantir.javapoet
          ecs-spatial, ecs-memory ecs-simd ecs-query,             org.joml jdk.incubator.vector
          ecs-persist, ecs-memory ecs-query,                      com.fasterxml.jackson.core
          ecs-native,  ecs-memory ecs-query ecs-persist,          ''
          ecs-experiment, ecs-memory ecs-query,                   com.sun.management dev.hardwood org.apache.commons
          render-vk,   ecs-memory ecs-query ecs-spatial,          org.joml org.lwjgl de.javagl com.fasterxml
          """)
  void aModuleUsesOnlyTheseModulesAndLibraries(String module, String modules, String libraries) {
    String[] packages =
        Stream.of(("java org.jspecify " + libraries).split(" "))
            .map(name -> name + "..")
            .toArray(String[]::new);
    noClassIn(module)
        .dependOnClassesThat(
            not(
                in((module + " " + modules).split(" "))
                    .or(resideInAnyPackage(packages))
                    .or(describe("primitive", type -> type.getBaseComponentType().isPrimitive()))))
        .check(ALL);
  }

  @Test
  void theEnginesLayersPointOneWay() {
    List<String> layers =
        Stream.of("spi", "component", "storage", "change", "query", "command", "world", "schedule")
            .map(name -> "dev.gatun.." + name + "..")
            .toList();
    for (int i = 0; i + 1 < layers.size(); i++) {
      noClasses()
          .that(in("ecs-query").and(resideInAPackage(layers.get(i))))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(layers.subList(i + 1, layers.size()).toArray(String[]::new))
          .check(ALL);
    }
  }

  @Test
  void programsUseOnlyWhatIsExported() {
    String[] exported =
        Modules.LIBRARIES.stream()
            .flatMap(library -> Modules.exportedPackages(library).stream())
            .toArray(String[]::new);
    noClassIn(PROGRAMS)
        .dependOnClassesThat(
            in(Modules.LIBRARIES.toArray(String[]::new)).and(not(resideInAnyPackage(exported))))
        .check(ALL);
    noClassIn("render-vk", "ecs-experiment")
        .dependOnClassesThat()
        .resideInAPackage("dev.gatun.internal..")
        .check(ALL);
  }

  @Test
  void addOnsGetBehindTheCoreOnlyThroughEngine() {
    noClasses()
        .that(not(in("ecs-query")))
        .should()
        .accessTargetWhere(
            describe(
                "it is an internal member of a world or a schedule",
                use ->
                    use.getTarget().isAnnotatedWith(Internal.class)
                        && use.getTargetOwner()
                            .getPackageName()
                            .matches("dev\\.gatun\\.(world|schedule)")))
        .check(ALL);
  }

  @Test
  void programsAndGeneratedCodeUseNoInternalMember() {
    noClasses()
        .that(in(PROGRAMS))
        .or()
        .areAnnotatedWith(Generated.class)
        .should()
        .accessTargetWhere(
            describe("it is internal", use -> use.getTarget().isAnnotatedWith(Internal.class)))
        .check(ALL);
  }

  @Test
  void onlyTwoPackagesTrustAnAddress() {
    noClasses()
        .that(not(in("examples", "bench")))
        .and()
        .resideOutsideOfPackages("dev.gatun.embed.internal.raw", "dev.gatun.render.vk")
        .should()
        .accessTargetWhere(
            named("reinterpret|downcallHandle|upcallStub|libraryLookup|mem(Address|\\w+Buffer)"))
        .check(ALL);
  }

  @Test
  void fewPlacesEvenSeeAnAddress() {
    noClasses()
        .that(not(in("ecs-native", "examples", "bench")))
        .and()
        .resideOutsideOfPackages("dev.gatun.memory.block", "dev.gatun.render.vk")
        .should()
        .accessTargetWhere(named("ofAddress|address"))
        .check(ALL);
  }

  @Test
  void aFileCanLoadNoClass() {
    noClassIn("ecs-persist")
        .accessTargetWhere(named("forName|loadClass|findClass"))
        .orShould()
        .dependOnClassesThat()
        .areAssignableTo(ObjectInput.class)
        .check(ALL);
  }

  @Test
  void theProcessorTouchesNoMemory() {
    noClassIn("ecs-codegen")
        .accessClassesThat()
        .belongToAnyOf(MemorySegment.class, Arena.class)
        .check(ALL);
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
        .check(ALL);
  }

  @Test
  void everySceneIsPlainJava() {
    noClassIn("demo").dependOnClassesThat().resideInAPackage("jdk.incubator..").check(ALL);
  }

  private static ClassesShould noClassIn(String... modules) {
    return noClasses().that(in(modules)).should();
  }

  private static DescribedPredicate<JavaClass> in(String... modules) {
    List<Path> folders = Stream.of(modules).map(Modules::classes).toList();
    return describe(
        "are in " + List.of(modules),
        type ->
            type.getBaseComponentType()
                .getSource()
                .map(Source::getUri)
                .filter(uri -> uri.getScheme().equals("file"))
                .map(Path::of)
                .filter(file -> folders.stream().anyMatch(file::startsWith))
                .isPresent());
  }

  private static DescribedPredicate<JavaAccess<?>> named(String pattern) {
    return describe(
        "a library's member is named " + pattern,
        use ->
            use.getName().matches(pattern)
                && !use.getTargetOwner().getName().startsWith("dev.gatun."));
  }
}
