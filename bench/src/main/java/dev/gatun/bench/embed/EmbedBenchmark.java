package dev.gatun.bench.embed;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.gatun.bench.compare.compiled.NativeBuild;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.embed.c.NativeWorld;
import dev.gatun.embed.lua.LuaHost;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** {@code move} on one thread: as a C or Lua system, and as the same loop over two plain arrays. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@State(Scope.Thread)
@SuppressWarnings({"NullAway.Init", "restricted"}) // JMH fills the parameters and calls start.
public class EmbedBenchmark {
  private static final float STEP = 1 / 64f;

  @SuppressWarnings("InlineFormatString") // Too long to stand in the call.
  private static final String LUA =
      """
      local world, ffi = require('gatun').world(), require 'ffi'
      local Position, Velocity = world:component('Position'), world:component('Velocity')
      local function move(n, p, v, dt)
        for i = 0, n - 1 do
          p[i].x = p[i].x + v[i].x * dt
          p[i].y = p[i].y + v[i].y * dt
          p[i].z = p[i].z + v[i].z * dt
        end
      end
      if %s then
        world:system('move', { write = { Position }, read = { Velocity } }, function(chunks, dt)
          for n, p, v in chunks do move(n, p, v, dt) end
        end)
      else
        local n = world:entity_count()
        local Array = ffi.typeof('$[?]', Position.struct)
        local p, v = Array(n), Array(n, Position(1, 2, 3))
        world:system('move', {}, function(_, dt) move(n, p, v, dt) end)
      end\
      """;

  @Param("1000000")
  public int entities;

  @Param({"c-system", "c-arrays", "lua-system", "lua-arrays"})
  public String contestant;

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private Schedule schedule;

  @Setup
  public void start() throws IOException, InterruptedException {
    World world = open(World.create());
    schedule = open(Schedule.builder(world).threads(1).build());
    ComponentType<Struct> position = vector("Position");
    ComponentType<Struct> velocity = vector("Velocity");
    world.spawnMany(
        entities, List.of(position, velocity.newStruct().set("x", 1).set("y", 2).set("z", 3)));
    switch (contestant) {
      case "c-system" -> {
        QuerySpec movers =
            QuerySpec.builder()
                .term(QuerySpec.Kind.WRITE, position)
                .term(QuerySpec.Kind.READ, velocity)
                .build();
        schedule.add(
            open(NativeWorld.of(world, schedule))
                .system("move", movers, compile("move_system"), MemorySegment.NULL));
      }
      case "c-arrays" -> schedule.add(overArrays(compile("move_arrays")));
      default ->
          open(LuaHost.open(world, schedule)).run(LUA.formatted(contestant.equals("lua-system")));
    }
  }

  @TearDown
  public void stop() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  @Benchmark
  public void foreignMove() {
    schedule.tick(STEP);
  }

  @SuppressWarnings("MustBeClosedChecker") // stop closes it.
  private SystemSpec overArrays(MemorySegment function) {
    MethodHandle move =
        Linker.nativeLinker()
            .downcallHandle(
                function, FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_LONG, JAVA_FLOAT));
    Arena arena = open(Arena.ofShared());
    MemorySegment positions = arena.allocate(12L * entities, 64);
    MemorySegment velocities = arena.allocate(12L * entities, 64);
    for (long i = 0; i < 3L * entities; i++) {
      velocities.setAtIndex(JAVA_FLOAT, i, (float) (1 + i % 3));
    }
    Runnable call =
        java.lang.invoke.MethodHandleProxies.asInterfaceInstance(
            Runnable.class,
            MethodHandles.insertArguments(move, 0, positions, velocities, (long) entities, STEP));
    return SystemSpec.builder("move").once(_ -> call.run());
  }

  private static ComponentType<Struct> vector(String name) {
    Layout xyz =
        Layout.builder()
            .add("x", FieldType.FLOAT)
            .add("y", FieldType.FLOAT)
            .add("z", FieldType.FLOAT)
            .build();
    return ComponentType.builder(name, xyz).storage(Storage.PACKED).build();
  }

  private static MemorySegment compile(String function) throws IOException, InterruptedException {
    Path library = Files.createTempFile("move", ".so");
    try (InputStream source = requireNonNull(EmbedBenchmark.class.getResourceAsStream("move.c"))) {
      List<String> command =
          new ArrayList<>(List.of("cc", "-x", "c", "-", "-o", library.toString()));
      command.addAll(NativeBuild.OPTIONS);
      Process compiler =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      try (OutputStream input = compiler.getOutputStream()) {
        source.transferTo(input);
      }
      if (compiler.waitFor() != 0) {
        throw new IOException("move.c did not compile");
      }
      return SymbolLookup.libraryLookup(library, Arena.global()).findOrThrow(function);
    } finally {
      Files.deleteIfExists(library);
    }
  }

  private <T extends AutoCloseable> T open(T resource) {
    opened.push(resource);
    return resource;
  }
}
