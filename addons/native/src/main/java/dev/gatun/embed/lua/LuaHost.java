package dev.gatun.embed.lua;

import static java.util.Objects.requireNonNull;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.abi.Exports;
import dev.gatun.embed.internal.raw.LuaState;
import dev.gatun.embed.internal.state.WorldBinding;
import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import dev.gatun.schedule.Schedule;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The system's LuaJIT, in which {@code require('gatun').world()} is a Java program's world. Lua's
 * systems join the schedule, and run on the thread that ticks.
 *
 * {@snippet :
 * try (LuaHost lua = LuaHost.open(world, schedule)) {
 *   lua.runScript(Path.of("rules.lua"));
 *   schedule.tick(1 / 60.0);
 * }
 * }
 *
 * <p>Scripts are trusted code: through the FFI they can do all that C can. One thread is in the
 * interpreter at a time, and others wait.
 */
public final class LuaHost implements AutoCloseable {
  private static final List<String> MODULES =
      List.of(
          "gatun",
          "gatun.abi",
          "gatun.behaviour",
          "gatun.callbacks",
          "gatun.columns",
          "gatun.component",
          "gatun.header",
          "gatun.script",
          "gatun.terms",
          "gatun.world");

  private static final String PRELOAD =
      "local name, file, source = ... package.preload[name] = assert(loadstring(source, '@' .. file))";

  private static final String ATTACH =
      """
      local resolver, world = ...
      require('gatun.abi').use_resolver(tonumber(resolver))
      require('gatun').attach(tonumber(world))\
      """;

  private final ReentrantLock interpreter = new ReentrantLock();
  private final LuaState state;
  private final WorldBinding binding;
  private int depth;
  private boolean closed;

  private LuaHost(World world, Schedule schedule) {
    binding = new WorldBinding(world, schedule, false, interpreter);
    try {
      state = new LuaState();
    } catch (RuntimeException e) {
      // Its handle would keep the world alive.
      binding.abandon();
      throw e;
    }
  }

  /**
   * Starts an interpreter. The property {@code gatun.luajit} may name LuaJIT's library.
   *
   * @throws GatunException if LuaJIT is not installed
   */
  public static LuaHost open(World world, Schedule schedule) {
    LuaHost host = new LuaHost(world, schedule);
    for (String module : MODULES) {
      String file = module.replace('.', '/') + ".lua";
      host.call(PRELOAD, utf8(module), utf8(file), source(file));
    }
    host.call(
        ATTACH, utf8(Long.toString(Exports.connect())), utf8(Long.toString(host.binding.handle())));
    return host;
  }

  /**
   * Runs a file. Running it again replaces its systems and observers, and keeps the world's data.
   *
   * @throws GatunException with the file, line and traceback; the earlier systems then stay
   */
  public void runScript(Path file) {
    // Lua could open the file only if the locale spelt its name in UTF-8.
    byte[] text;
    try {
      text = Files.readAllBytes(file);
    } catch (IOException e) {
      throw EmbedError.SCRIPT_FAILED.exception(
          "Cannot open %s: %s. Check the path and its permissions.".formatted(file, e), e);
    }
    call("require('gatun').world():run_script(...)", utf8(nameOf(file)), text);
  }

  /**
   * Runs some code. What it adds stays until the host is closed.
   *
   * @throws GatunException with the line and traceback
   */
  public void run(String code) {
    call("require('gatun.script').run_code(...)", utf8(code));
  }

  /** Removes Lua's systems and observers, and frees the interpreter. The world stays open. */
  @Override
  public void close() {
    lock();
    try {
      if (!closed) {
        binding.close();
        closed = true;
        state.close();
      }
    } finally {
      interpreter.unlock();
    }
  }

  private void call(String code, byte[]... arguments) {
    lock();
    depth++;
    try {
      if (closed) {
        throw WorldError.CLOSED.exception("The Lua host is closed. Use it only before close().");
      }
      binding.store().check();
      String failure = state.run(code, arguments);
      if (failure != null) {
        throw EmbedError.SCRIPT_FAILED.exception(failure);
      }
    } finally {
      depth--;
      interpreter.unlock();
    }
  }

  /** LuaJIT cannot be entered from a call that it made through the FFI. */
  private void lock() {
    interpreter.lock();
    if (depth > 0 || interpreter.getHoldCount() > 1) {
      interpreter.unlock();
      throw WorldError.WORLD_BUSY.exception(
          "The Lua host was called while Lua runs. Call it once the script or callback has returned.");
    }
  }

  /** A URI keeps the bytes that the locale cannot decode, so that two names stay apart. */
  private static String nameOf(Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    return absolute.toString().contains("\uFFFD")
        ? absolute.toUri().getPath()
        : absolute.toString();
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static byte[] source(String file) {
    try (InputStream stream = requireNonNull(LuaHost.class.getResourceAsStream(file), file)) {
      return stream.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
