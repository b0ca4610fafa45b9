package dev.gatun.schedule.races;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.schedule.races.Things.Load;
import dev.gatun.world.World;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Code that is too long to check is taken to write anything. */
class TooMuchCodeTest {
  private static final int ROWS = 20_000;
  private static final String REASON = "calls more code than can be checked";

  /** Each use of {@code any} costs a step for each of the arrays that it may be. */
  private static final String SOURCE =
      """
      public class Maze implements java.util.function.IntSupplier {
        static int calls;
        public int getAsInt() {
          if (calls < 0) {
            Object[] box = new Object[1];
            %s
            Object any = box[0], other;
            %s
          }
          return ++calls;
        }
      }
      """
          .formatted("box[0] = new int[1];".repeat(500), "other = any;".repeat(3000));

  @Test
  void itsSystemIsNotSplitAndOverlapsNoOther(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("Maze.java"), SOURCE);
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, "-proc:none", file.toString())).isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        World world = World.create()) {
      var maze = (IntSupplier) loader.loadClass("Maze").getConstructor().newInstance();
      SystemSpec walk =
          SystemSpec.builder("walk")
              .stateless()
              .each(
                  QuerySpec.builder().read(Load.class).build(),
                  (_, _) -> {
                    var _ = maze.getAsInt();
                  });
      SystemSpec idle = SystemSpec.builder("idle").stateless().once(_ -> {});
      world.spawnMany(ROWS, List.of(new Load(1)));
      try (Schedule schedule =
          Schedule.builder(world)
              .threads(3)
              .inlineBelow(Duration.ZERO)
              .add(idle, walk, idle.named("rest"))
              .build()) {
        assertThat(schedule.explain())
            .contains("not split, because it " + REASON)
            .contains("after idle: walk " + REASON)
            .contains("after walk: walk " + REASON);
        schedule.tick(1);
        assertThat(maze.getAsInt()).isEqualTo(ROWS + 1);
      }
    }
  }
}
