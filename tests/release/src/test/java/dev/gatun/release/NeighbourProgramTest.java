package dev.gatun.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The grid uses the Vector API where it is present, and the SIMD compiler reads its code. Neither
 * may depend on how a program is started.
 */
class NeighbourProgramTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final String LIBRARIES =
      Stream.of(CLASS_PATH.split(File.pathSeparator, -1))
          .filter(path -> path.matches(".*(ecs-(memory|simd|query|spatial)|jspecify|joml).*"))
          .filter(path -> !path.endsWith("test-classes"))
          .collect(joining(File.pathSeparator));
  private static final String PROGRAM =
      """
      package town;

      import dev.gatun.component.*;
      import dev.gatun.schedule.Schedule;
      import dev.gatun.spatial.grid.*;
      import dev.gatun.system.*;
      import dev.gatun.world.World;

      final class Town {
        @Component
        record House(float x, float y, int people) {}

        record Heard(double people) {}

        static final class Plan extends Grid {
          static final GridSpec SPEC =
              GridSpec.builder(House.class, "x", "y").cellSize(1).copy(House.class).build();
          static final GridField PEOPLE = SPEC.field(House.class, "people");

          Plan(World world) {
            super(world, SPEC);
          }
        }

        @Each(simd = Each.Simd.REQUIRED)
        static void listen(@EntityId long self, HouseRef at, @ReadOnly Plan plan, Sum<Heard> sum) {
          int people = 0;
          try (Neighbors near = plan.around(at.x(), at.y()).except(self).within(1)) {
            while (near.next()) {
              people += near.getInt(Plan.PEOPLE);
            }
          }
          sum.add(people);
        }

        static void main() {
          try (World world = World.create();
              Schedule schedule =
                  Schedule.builder(world).simd(SimdMode.FORCE).add(TownSystems.ALL).build()) {
            for (int i = 0; i < 400; i++) {
              world.spawn(new House(i % 20, i / 20, 3));
            }
            Plan plan = new Plan(world);
            plan.rebuild(world.query(HouseRef.class));
            world.setResource(plan);
            schedule.tick(1);
            IO.println(schedule.explain() + world.resource(Heard.class));
          }
        }
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void compile() throws IOException {
    Path module = folder.resolve("module-info.java");
    Path program = Files.createDirectories(folder.resolve("town")).resolve("Town.java");
    Files.writeString(module, "module town { requires dev.gatun.spatial; }");
    Files.writeString(program, PROGRAM);
    String[] arguments = {
      "-Werror",
      "-Xlint:-incubating", // JOML names the Vector API in its module.
      "--module-path=" + LIBRARIES,
      "--processor-path=" + CLASS_PATH,
      "-d",
      folder.resolve("classes").toString(),
      module.toString(),
      program.toString()
    };
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, arguments)).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "--class-path,  town.Town,               true",
    "--class-path,  town.Town,               false",
    "--module-path, --module=town/town.Town, true",
    "--module-path, --module=town/town.Town, false"
  })
  void runsOnEitherPathWithOrWithoutVectors(String path, String main, boolean vectors)
      throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    if (vectors) {
      command.add("--add-modules=jdk.incubator.vector");
    }
    command.addAll(List.of(path, LIBRARIES + File.pathSeparator + folder.resolve("classes"), main));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
    // 760 pairs of houses are adjacent, and each house of a pair hears the other's three people.
    assertThat(output)
        .contains("Heard[people=4560.0]")
        .contains(vectors ? "vectorized" : "scalar, because Java was started without")
        .doesNotContain("a row is scalar", "Exception");
  }
}
