package dev.gatun.internal.schedule.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a named module that exports and opens nothing, in JVMs with different options. */
class UserModuleTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";
  private static final String GAME =
      """
      package game;

      import dev.gatun.component.Component;
      import dev.gatun.schedule.Schedule;
      import dev.gatun.system.*;
      import dev.gatun.world.World;
      import java.util.List;

      final class Game {
        @Component
        record Height(float y) {}

        record Gravity(float pull) {}

        private static String caller;

        @Each(simd = Each.Simd.REQUIRED)
        static void fall(HeightMut height, Gravity gravity, Time time) {
          height.y(height.y() - half(gravity.pull()) * time.delta());
        }

        @Each
        static void look(HeightRef height) {
          caller = new Throwable().getStackTrace()[0].getClassName();
        }

        private static float half(float value) {
          return value / 2;
        }

        static void main() {
          try (World world = World.create()) {
            world.setResource(new Gravity(8));
            long first = world.spawn(new Height(10));
            world.spawnMany(999, List.of(new Height(1)));
            try (Schedule schedule =
                Schedule.builder(world).simd(SimdMode.FORCE).add(GameSystems.ALL).build()) {
              schedule.tick(0.5);
              IO.println(schedule.explain() + world.get(first, Height.class) + " in " + caller + ".");
            }
          }
        }
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void compile() throws IOException {
    Path module = folder.resolve("module-info.java");
    Path game = Files.createDirectories(folder.resolve("game")).resolve("Game.java");
    Files.writeString(module, "module game { requires dev.gatun.query; }");
    Files.writeString(game, GAME);
    String[] arguments = {
      "-Werror",
      "-p",
      modulePath(),
      "-processorpath",
      CLASS_PATH,
      "-d",
      folder.resolve("classes").toString(),
      module.toString(),
      game.toString()
    };
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, arguments)).isZero();
  }

  @Test
  void aPackagePrivateSystemVectorizes() throws Exception {
    assertThat(run(VECTORS)).contains("vectorized, ", "Height[y=8.0]", "in game.Game$$Loop");
  }

  @Test
  void withoutTheVectorModuleAllIsScalarAndThereIsOneHint() throws Exception {
    assertThat(run())
        .containsOnlyOnce("For SIMD, start Java with --add-modules jdk.incubator.vector")
        .contains("Height[y=8.0]")
        .doesNotContain("vectorized");
  }

  @Test
  void underADebuggerTheUsersOwnMethodRuns() throws Exception {
    String agent = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0";
    assertThat(run(VECTORS, agent))
        .contains("scalar, because a debugger is attached", "Height[y=8.0] in game.Game.")
        .doesNotContain("vectorized");
  }

  private static String modulePath() {
    return Stream.of(CLASS_PATH.split(File.pathSeparator, -1))
        .filter(path -> path.matches(".*(ecs-(memory|simd|query)|jspecify).*"))
        .filter(path -> !path.endsWith("test-classes"))
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static String run(String... options) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(options));
    String modules = modulePath() + File.pathSeparator + folder.resolve("classes");
    command.addAll(List.of("-p", modules, "-m", "game/game.Game"));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
