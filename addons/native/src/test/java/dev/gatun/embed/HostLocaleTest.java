package dev.gatun.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.embed.lua.LuaHost;
import dev.gatun.schedule.Schedule;
import dev.gatun.world.World;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Other systems refuse a file name that is not UTF-8. */
@EnabledOnOs(OS.LINUX)
class HostLocaleTest {
  @TempDir private Path folder;

  @Test
  void aHostKeepsItsLocaleAndItsPathsMeanWhatTheyDoInC() throws Exception {
    Path host = folder.resolve("host");
    CCompiler.compile(host, List.of(Path.of("src/test/host/locale.c")));
    for (String locale : List.of("C", "C.UTF-8")) {
      List<String> command =
          new ArrayList<>(
              List.of(
                  "env",
                  "LC_ALL=" + locale,
                  host.toString(),
                  Files.createDirectory(folder.resolve(locale)).toString(),
                  System.getProperty("java.home")));
      Stream.of("jdk.module.path", "java.class.path")
          .flatMap(key -> Stream.of(System.getProperty(key, "").split(File.pathSeparator, -1)))
          .filter(entry -> !entry.isEmpty())
          .forEach(entry -> command.add(Path.of(entry).toAbsolutePath().toString()));
      assertThat(CCompiler.run(command.toArray(String[]::new))).endsWith("passed\n");
    }
  }

  @Test
  void aScriptRunsWhateverBytesItsNameAndTextHave() throws Exception {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).threads(1).build();
        LuaHost lua = LuaHost.open(world, schedule)) {
      for (String name : List.of("%C3%B6.lua", "%C3%BC.lua", "%E9.lua")) {
        Path script = Path.of(URI.create(folder.toUri() + name));
        Files.writeString(
            script,
            "local world = ... world:setup(function() world:spawn('größe %s') end)"
                .formatted(world.entityCount()));
        lua.runScript(script);
      }
      assertThat(world.names().find("größe 2")).isPresent();
      assertThatThrownBy(() -> lua.run("error('größe')")).hasMessageContaining("größe");
    }
  }
}
