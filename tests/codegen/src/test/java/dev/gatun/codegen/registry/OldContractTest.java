package dev.gatun.codegen.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.codegen.compiler.Javac;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The jar holds what Gatun 1.0.0 made of the source beside it. Never build it again. */
class OldContractTest extends Builds {
  private static final Path OLD = Path.of("src/test/resources/contract1");

  @Test
  void oldClassesTakeTheSamePathsToTheSameResult() throws Exception {
    Path fresh = javac("classes").build(Files.readString(OLD.resolve("Chain.java.txt")));
    String result = run(fresh, "OFF").getFirst();

    Path old = OLD.resolve("chain.jar");
    assertThat(run(old, "OFF")).containsExactly(result, "false", "false", "false");
    assertThat(run(old, "FORCE")).containsExactly(result, "true", "true", "false");
  }

  private static List<String> run(Path program, String mode) throws Exception {
    List<Path> path = new ArrayList<>(Javac.libraries());
    path.add(program);
    return Javac.run(
        "--add-modules=jdk.incubator.vector", "-cp", Javac.join(path), "game.Chain", mode);
  }
}
