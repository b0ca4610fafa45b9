package dev.gatun.codegen.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.codegen.GatunProcessor;
import dev.gatun.codegen.compiler.Javac;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.junit.jupiter.api.Test;

/** Eclipse, and editors with its language server, run the processor in their own compiler. */
class EclipseCompilerTest extends Builds {
  @Test
  void enumsAndRecordsFromClassFilesKeepTheirOrder() throws Exception {
    Path library =
        javac("library")
            .build(
                source("parts", "public enum Gait { WALK, TROT, CANTER, AMBLE }"),
                source("parts", "public record Stride(int zeta, Gait gait, float alpha) {}"));
    Path program =
        Files.writeString(
            folder.resolve("Stable.java"),
            source(
                "game",
                """
                import parts.*;
                import dev.gatun.schedule.*;
                public class Stable implements java.util.concurrent.Callable<String> {
                  @Component record Horse(Gait gait, @Length(2) Gait[] next, Stride stride) {}

                  @Each
                  static void hurry(HorseMut horse) {
                    horse.gait(horse.gait() == Gait.WALK ? Gait.TROT : Gait.AMBLE);
                  }

                  public String call() {
                    try (World world = World.create();
                        Schedule schedule = Schedule.builder(world).add(StableSystems.ALL).build()) {
                      Horse horse = new Horse(
                          Gait.WALK, new Gait[] {Gait.CANTER, Gait.WALK}, new Stride(1, Gait.AMBLE, 2));
                      long entity = world.spawn(horse);
                      schedule.tick(1);
                      Horse now = world.get(entity, Horse.class);
                      return now.gait() + " " + now.stride() + " "
                          + ComponentType.of(Horse.class).layout().field("next").constants();
                    }
                  }
                }
                """));
    Path classes = Files.createDirectory(folder.resolve("classes"));
    List<Path> path = new ArrayList<>(Javac.libraries());
    path.add(library);
    var messages = new StringWriter();
    var out = new PrintWriter(messages);
    String[] arguments = {
      "-25",
      "-classpath",
      Javac.join(path),
      "-processor",
      GatunProcessor.class.getName(),
      "-d",
      classes.toString(),
      "-s",
      classes.toString(),
      program.toString()
    };
    assertThat(BatchCompiler.compile(arguments, out, out, null)).as("%s", messages).isTrue();

    Class<?> stable = loader(classes, library).loadClass("game.Stable");
    assertThat(((Callable<?>) stable.getConstructor().newInstance()).call())
        .isEqualTo("TROT Stride[zeta=1, gait=AMBLE, alpha=2.0] [WALK, TROT, CANTER, AMBLE]");
  }
}
