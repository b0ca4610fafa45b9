package dev.gatun.demo.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.demo.Demo;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptSceneTest {
  /** Saves the next of its own versions at every fifth tick, as a person in an editor would. */
  private static final String SELF_EDITING =
      """
      local world = require('gatun').world()
      local path = debug.getinfo(1, 'S').source:sub(2)
      local original = original_text or io.open(path):read('*a')
      original_text, ticks = original, ticks or 0
      local edits = { 'not Lua', 'world:system("b", {}, error)', 'world:spawn()' }
      world:setup(function() world:spawn() end)
      world:system('edit', { phase = 'first' }, function()
        ticks = ticks + 1
        if edits[ticks / 5] then
          local file = io.open(path, 'w')
          file:write(original, edits[ticks / 5])
          file:close()
        end
      end)
      """;

  @TempDir Path folder;

  @Test
  void theFountainRunsTheSameEachTime() throws Exception {
    String run = "script --entities 500 --frames 30 --no-render";
    var first = Demo.report(folder, run);
    assertThat(first.get("entities").asInt()).isEqualTo(500);
    assertThat(first.get("stateHash")).isEqualTo(Demo.report(folder, run).get("stateHash"));
    assertThat(first.get("stateHash"))
        .isNotEqualTo(Demo.report(folder, run + " --seed 77").get("stateHash"));
  }

  @Test
  void aLoadedScriptSeesTheSavedNumberOfEntities() throws Exception {
    Path save = folder.resolve("fountain.gatun");
    Demo.report(folder, "script --entities 500 --frames 1 --no-render --save " + save);
    Path script =
        Files.writeString(
            folder.resolve("count.lua"),
            "require('gatun').world():system('count', {}, function() assert(entities == 500) end)");

    var report =
        Demo.report(
            folder, "script --frames 1 --no-render --input %s --load %s".formatted(script, save));
    assertThat(report.get("entities").asInt()).isEqualTo(500);
  }

  @Test
  void savingReloadsAndABrokenEditEndsNothing() throws Exception {
    Path script = Files.writeString(folder.resolve("edit.lua"), SELF_EDITING);
    Demo.Result result =
        Demo.run(
            "script --frames 20 --headless --size 32x32 --input",
            script,
            "--out",
            folder.resolve("out.png"));
    assertThat(result.status()).isZero();
    assertThat(result.out())
        .containsSubsequence(
            "The earlier systems keep running",
            "Reloaded",
            "The system b failed",
            "Reloaded",
            "script: 2 entities");
  }

  @Test
  void aScriptThatCannotStartIsBadInput() throws Exception {
    Demo.Result result =
        Demo.run(
            "script --no-render --input",
            Files.writeString(folder.resolve("bad.lua"), "\nlocal = 1"));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("bad.lua:2:");
  }
}
