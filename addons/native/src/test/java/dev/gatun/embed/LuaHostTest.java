package dev.gatun.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.embed.Samples.Heat;
import dev.gatun.embed.c.NativeWorld;
import dev.gatun.embed.lua.LuaHost;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LuaHostTest {
  private static final Path LUA_TESTS = Path.of("src/test/lua/world_test.lua");

  private static final String SCRIPT =
      """
      local world = require('gatun').world()
      local Heat = world:component('Heat')
      world:setup(function() world:spawn('stove', Heat(0, 0)) end)
      world:system('heat', { write = { Heat } }, function(chunks)
        for n, heat in chunks do
          for i = 0, n - 1 do heat.kelvin[i] = heat.kelvin[i] + %s end
        end
      end)
      %s
      """;

  @AutoClose private final World world = World.create();

  @AutoClose
  private final Schedule schedule =
      Schedule.builder(world).threads(4).inlineBelow(Duration.ZERO).build();

  @AutoClose private final LuaHost lua = LuaHost.open(world, schedule);
  @TempDir Path folder;

  static List<String> testsInLua() throws Exception {
    return CCompiler.matches(LUA_TESTS, "function tests\\.(\\w+)");
  }

  @ParameterizedTest
  @MethodSource("testsInLua")
  void passesInLua(String name) {
    org.assertj.core.api.Assertions.assertThatNoException()
        .isThrownBy(
            () -> lua.run("dofile('%s').%s(require('gatun').world())".formatted(LUA_TESTS, name)));
  }

  @Test
  void javaCAndLuaWorkOnTheSameComponentsInOneSchedule() throws Exception {
    world.spawnMany(50_000, List.of(new Heat(0, 1)));
    QuerySpec heat = QuerySpec.builder().write(Heat.class).build();
    try (Arena arena = Arena.ofShared();
        NativeWorld shared = NativeWorld.of(world, schedule)) {
      MemorySegment scale = CCompiler.library().findOrThrow("scale_heat");
      schedule.add(SamplesSystems.WARM);
      schedule.add(
          shared.parallelSystem(
              "times ten", heat, scale, arena.allocateFrom(ValueLayout.JAVA_DOUBLE, 10)));
      lua.run(SCRIPT.formatted("3", "").replace("world:setup", "--"));
      schedule.add(
          shared.system("halve", heat, scale, arena.allocateFrom(ValueLayout.JAVA_DOUBLE, 0.5)));
      schedule.tick(1);
    }
    Set<Heat> results = new HashSet<>();
    world.query(HeatRef.class).forEach(each -> results.add(each.get()));
    assertThat(results).containsExactly(new Heat(1, 11.5));
  }

  @Test
  void reloadingReplacesSystemsAndKeepsData() throws Exception {
    Path script = folder.resolve("my 'rules'.lua");
    load(script, "1", "");
    schedule.tick(1);
    load(script, "10", "");
    schedule.tick(1);
    assertThat(stove()).isEqualTo(11);

    for (String broken :
        List.of(
            "this is not Lua",
            "error('late')",
            "world:system('heat', {}, print)",
            "world:struct('A', 'flot x;')")) {
      assertThatThrownBy(() -> load(script, "1000", broken)).hasMessageStartingWith("E910");
      schedule.tick(1);
    }
    assertThat(stove()).isEqualTo(51);
    assertThat(world.entityCount()).isEqualTo(1);
  }

  @Test
  void anErrorHasItsFileLineAndTraceback() throws Exception {
    Path script = folder.resolve("rules.lua");
    load(script, "missing.field", "");
    assertThatThrownBy(() -> schedule.tick(1))
        .hasMessageContainingAll("heat", "rules.lua:6:", "'missing'", "stack traceback");
    assertThatThrownBy(() -> lua.runScript(folder.resolve("absent.lua")))
        .hasMessageContainingAll("E910", "absent.lua");
    load(script, "2", "");
    schedule.tick(1);
    assertThat(stove()).isEqualTo(2);
  }

  @Test
  void aScriptMayHaveAByteOrderMarkAndWindowsLineEnds() throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("saved.lua"),
            "\uFEFF" + SCRIPT.formatted("4", "").replace("\n", "\r\n"));
    lua.runScript(script);
    schedule.tick(1);
    assertThat(stove()).isEqualTo(4);
  }

  @Test
  void theInterpreterTakesOneThreadAtATime() {
    lua.run(
        """
        local world = require('gatun').world()
        runs = 0
        for i = 1, 20 do
          world:system('busy' .. i, {}, function()
            local garbage = {}
            for j = 1, 500 do garbage[j] = { j } end
            runs = runs + 1
          end)
        end\
        """);
    schedule.add(SystemSpec.exclusive("reenter", _ -> lua.run("runs = runs + 1")));
    for (int tick = 0; tick < 20; tick++) {
      CompletableFuture.runAsync(() -> schedule.tick(1)).join();
    }
    org.assertj.core.api.Assertions.assertThatNoException()
        .isThrownBy(() -> lua.run("assert(runs == 420, runs)"));
    assertThatThrownBy(() -> lua.run("require('gatun').world():tick(1)"))
        .hasMessageContaining("while Lua runs");
  }

  @Test
  void aCallbackNeverRunsOnACoroutineThatHasEnded() {
    lua.run(
        "runs = 0 require('gatun').world():system('count', {}, function() runs = runs + 1 end)");
    // Often enough for LuaJIT to compile the host's own code.
    for (int i = 0; i < 400; i++) {
      lua.run(
          """
          coroutine.wrap(function() require('ffi').new('int[1]') end)()
          collectgarbage()
          for i = 1, 50 do local _ = { i, i, i, i, i, i, i, i, i } end
          """);
      schedule.tick(1);
    }
    org.assertj.core.api.Assertions.assertThatNoException()
        .isThrownBy(() -> lua.run("assert(runs == 400, runs)"));
  }

  @Test
  void closingRemovesLuasSystemsAndObservers() throws Exception {
    load(folder.resolve("rules.lua"), "1", "world:on_set(Heat, error) world:java_system('warm')");
    lua.close();
    world.set(world.names().get("stove"), new Heat(0, 7));
    schedule.tick(1);
    assertThat(stove()).isEqualTo(7);
    assertThatThrownBy(() -> lua.run("")).hasMessageStartingWith("E306");
  }

  private void load(Path script, String amount, String more) throws Exception {
    lua.runScript(Files.writeString(script, SCRIPT.formatted(amount, more)));
  }

  private double stove() {
    return world.get(world.names().get("stove"), Heat.class).kelvin();
  }
}
