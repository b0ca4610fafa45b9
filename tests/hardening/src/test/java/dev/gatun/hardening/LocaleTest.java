package dev.gatun.hardening;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatun.component.ComponentType;
import dev.gatun.embed.c.CHeader;
import dev.gatun.embed.lua.LuaHost;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.persist.Csv;
import dev.gatun.persist.SaveFile;
import dev.gatun.persist.SceneFile;
import dev.gatun.query.QuerySpec;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Transforms;
import dev.gatun.world.World;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Arabic has digits of its own, and Turkish a decimal comma and an I without a dot. */
class LocaleTest {
  @TempDir Path folder;

  @Test
  void noTextDependsOnTheDefaultLocaleOrCharset() throws Exception {
    String plain = textsUnder("en", "US", "UTF-8");
    assertThat(plain).contains("Iğdır", "1234.5", "== 12");
    assertThat(textsUnder("ar", "EG", "windows-1256")).isEqualTo(plain);
    assertThat(textsUnder("tr", "TR", "ISO-8859-9")).isEqualTo(plain);
  }

  private String textsUnder(String language, String country, String charset) throws Exception {
    Path own = Files.createDirectory(folder.resolve(language));
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Dorg.lwjgl.system.memoryBackend=ffm",
                "-Djoml.nounsafe=true",
                "-Duser.language=" + language,
                "-Duser.country=" + country,
                "-Dfile.encoding=" + charset,
                "-cp",
                System.getProperty("java.class.path"),
                Program.class.getName())
            .directory(own.toFile())
            .redirectErrorStream(true)
            .start();
    List<String> output = process.inputReader().readAllLines();
    assertThat(process.waitFor()).as("%s", output).isZero();
    return Files.readString(own.resolve("texts"));
  }

  static final class Program {
    private Program() {}

    public static void main(String[] arguments) throws IOException {
      var town =
          ComponentType.builder(
                  "game.Town",
                  Layout.builder()
                      .string("title", 16)
                      .array("ids", FieldType.INT, 12)
                      .enumeration("kind", List.of("CITY", "VILLAGE"))
                      .build())
              .build();
      List<String> texts = new ArrayList<>();
      try (World world = World.create();
          Schedule schedule = Schedule.builder(world).add(Transforms.systems()).build()) {
        long entity = world.spawn(new Position(0, 0, 0), town.newStruct().set("title", "Iğdır"));
        world.names().set(entity, "Iğdır");
        world.hierarchy().spawnChild(entity, new Position(1234.5f, 0, 0));
        var _ = schedule.trace(Path.of("trace.json"));
        schedule.tick(1);
        SceneFile.save(world, Path.of("scene.json"));
        var _ = SceneFile.load(world, Path.of("scene.json"), world.spawn());
        SaveFile.save(schedule, Path.of("world.gatun"));
        var _ = SaveFile.load(schedule, Path.of("world.gatun"));
        QuerySpec all =
            QuerySpec.builder()
                .read(Position.class)
                .term(QuerySpec.Kind.OPTIONAL_READ, town)
                .build();
        var _ = Csv.write(world, world.query(all), Path.of("table.csv"));
        try (LuaHost lua = LuaHost.open(world, schedule)) {
          lua.run(
              """
              local world = require('gatun').world()
              assert(world:component('Town').get(world:find('Iğdır')).ids[11] == 0)
              """);
        }
        try (Renderer renderer = Renderer.builder(world).size(16, 16).build()) {
          renderer.setLayers(
              Layer.points().shader("red.glsl", "void shade(inout Entity e) { e.color.r = 1.0; }"));
          renderer.render();
          texts.add(
              "picture "
                  + Arrays.hashCode(renderer.screenshot().pixels().toArray(ValueLayout.JAVA_BYTE)));
        }
        texts.add(Files.readString(Path.of("scene.json")));
        texts.add(Files.readString(Path.of("table.csv")));
        texts.add(CHeader.of("limits", List.of(town, ComponentType.of(Position.class))));
        texts.add(world.describe(entity));
        texts.add(schedule.explain() + schedule.toMermaid() + world.stateHash());
        texts.add(catchThrowable(() -> world.get(entity + 1000, Position.class)).getMessage());
      }
      assertThat(new ObjectMapper().readTree(Path.of("trace.json").toFile())).isNotEmpty();
      Files.write(Path.of("texts"), texts);
    }
  }
}
