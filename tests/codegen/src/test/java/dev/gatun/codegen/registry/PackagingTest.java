package dev.gatun.codegen.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.codegen.compiler.Javac;
import dev.gatun.registry.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackagingTest extends Builds {
  private static final String[] LIBRARY = {
    source(
        "lib",
        "public record Tag(@Capacity(8) String text, @Length(2) @EntityId long[] owners) {}"),
    source("lib", "@Component public record Mass(float kg) {}"),
    source("lib", "@Archetype public record Stone(Mass mass) {}"),
  };
  private static final String[] GAME = {
    source("game", "@Component record Sign(lib.Tag tag) {}"),
    source("game", "@Event record Hit() {}"),
    source("game", "@Resource final class Score {}"),
    source("game", "@Archetype record Post(lib.Stone stone, Sign sign) {}"),
    source(
        "game",
        "class Rules { @Each static void weigh(lib.MassMut mass) {} @Each void admire(PostRef post) {} }"),
  };
  private static final List<String> ALL =
      List.of(
          "game.Sign",
          "lib.Mass",
          "game.Hit",
          "game.Post",
          "lib.Stone",
          "game.Score",
          "Rules.weigh",
          "Rules.admire");

  @Test
  void foldersAndJarsInAnyOrder() throws IOException {
    Path library = jar("my library ü.jar", true, javac("lib").build(LIBRARY));
    Path game = javac("my game ü").using(library).build(GAME);

    assertThat(names(discover(library, game))).isEqualTo(ALL);
    assertThat(names(discover(game, library, library))).isEqualTo(ALL);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aShadedJar(boolean directoryEntries) throws IOException {
    Path library = javac("lib").build(LIBRARY);
    Path game = javac("game").using(library).build(GAME);

    assertThat(names(discover(jar("all.jar", directoryEntries, game, library)))).isEqualTo(ALL);
  }

  @Test
  void aModuleThatExportsAndOpensNothing() throws Exception {
    Path library =
        new Javac(folder.resolve("lib"))
            .build(
                with(LIBRARY, "module lib { requires transitive dev.gatun.query; exports lib; }"));
    String main =
        source(
            "game",
            """
            class Main {
              public static void main(String[] arguments) {
                var registry = dev.gatun.registry.Registry.discover();
                IO.println(registry.components() + " " + registry.archetypes() + " " + registry.systems());
                try (World world = World.create()) {
                  var sign = new Sign(new lib.Tag("stop", new long[2]));
                  long post = Posts.in(world).spawn(new Post(new lib.Stone(new lib.Mass(2)), sign));
                  IO.println(world.view(post, SignRef.class).tagText());
                }
              }
            }
            """);
    Path game =
        new Javac(folder.resolve("game"))
            .using(library)
            .build(with(GAME, main, "module game { requires lib; }"));
    List<Path> modules = new ArrayList<>(Javac.libraries());
    modules.addAll(List.of(game, jar("lib.jar", false, library)));

    assertThat(Javac.run("--module-path", Javac.join(modules), "--module", "game/game.Main"))
        .containsExactly(
            "[Disabled, Prefab, Sign, Mass] [Post, Stone] [Rules.weigh, Rules.admire]", "stop");
  }

  @Test
  void anIncrementalBuildKeepsWhatItDidNotCompile() throws IOException {
    Path classes =
        javac("classes")
            .build(
                source("game", "@Component record Old() {}"),
                source("game", "@Component record Kept(int a) {}"));
    javac("classes")
        .build(
            source("game", "@Component record Fresh() {}"),
            source("game", "@Component record Old(long b) {}"));

    Registry registry = discover(classes);
    assertThat(names(registry)).containsExactly("game.Fresh", "game.Kept", "game.Old");
    assertThat(registry.component("Old").layout()).hasToString("{long b}");
  }

  @Test
  void markersOfWhatIsGoneAreSkipped() throws IOException {
    Path classes =
        javac("classes")
            .build(
                source("game", "@Component record Deleted() {}"),
                source("game", "@Component record Plain() {}"),
                source("game", "@Component record Kept() {}"),
                source(
                    "game",
                    "class Outer { @Component record Nested() {} @Once static void run() {} }"));
    Files.delete(classes.resolve("game/Deleted.class"));
    Files.writeString(classes.resolve("META-INF/gatun/.DS_Store"), "other");
    javac("classes").build(source("game", "record Plain() {}"), source("game", "class Outer {}"));

    assertThat(names(discover(classes))).containsExactly("game.Kept");
  }

  @Test
  void theUnnamedPackage() throws IOException {
    Path classes =
        javac("classes")
            .build(
                Javac.IMPORTS
                    + "class Main { @Component record Dot(float x) {} @Each static void move(DotMut dot) {} }");

    assertThat(names(discover(classes))).containsExactly("Main.Dot", "Main.move");
  }

  private static String[] with(String[] sources, String... more) {
    return Stream.concat(Stream.of(sources), Stream.of(more)).toArray(String[]::new);
  }
}
