package dev.gatun.embed.internal.raw;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.error.MemoryError;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code lua_State} of the system's LuaJIT. All Lua runs inside {@code lua_pcall}. */
public final class LuaState implements AutoCloseable {
  private static final String PROPERTY = "gatun.luajit";
  private static final List<String> LIBRARIES =
      List.of(
          "libluajit-5.1.so.2",
          "libluajit-5.1.2.dylib",
          "/opt/homebrew/lib/libluajit-5.1.2.dylib",
          "lua51.dll");

  private static final MethodHandle CREATE = NativeCalls.downcall(long.class);
  private static final MethodHandle ON_STATE = NativeCalls.downcall(void.class, long.class);
  private static final MethodHandle LOAD =
      NativeCalls.downcall(int.class, long.class, long.class, long.class, long.class);
  private static final MethodHandle PUSH_TEXT =
      NativeCalls.downcall(void.class, long.class, long.class, long.class);
  private static final MethodHandle PCALL =
      NativeCalls.downcall(int.class, long.class, int.class, int.class, int.class);
  private static final MethodHandle TO_TEXT =
      NativeCalls.downcall(long.class, long.class, int.class, long.class);
  private static final MethodHandle SET_TOP =
      NativeCalls.downcall(void.class, long.class, int.class);

  private final SymbolLookup library = findLibrary();
  private final CBuffer text = new CBuffer();
  private final long state;

  public LuaState() {
    state = call(CREATE, "luaL_newstate");
    if (state == 0) {
      throw MemoryError.OUT_OF_MEMORY.exception(
          "LuaJIT could not create a state. Free some memory.");
    }
    call(ON_STATE, "luaL_openlibs", state);
  }

  /** Runs trusted code, whose arguments are strings. Returns the message if it fails. */
  public @Nullable String run(String code, byte[]... arguments) {
    byte[] source = code.getBytes(StandardCharsets.UTF_8);
    long status = call(LOAD, "luaL_loadbuffer", state, text.put(source), (long) source.length, 0L);
    if (status == 0) {
      for (byte[] argument : arguments) {
        call(PUSH_TEXT, "lua_pushlstring", state, text.put(argument), (long) argument.length);
      }
      status = call(PCALL, "lua_pcall", state, arguments.length, 0, 0);
    }
    if (status == 0) {
      return null;
    }
    long message = call(TO_TEXT, "lua_tolstring", state, -1, 0L);
    String failure = message == 0 ? "an error that has no text" : Pointers.text(message, "message");
    call(SET_TOP, "lua_settop", state, 0);
    return failure;
  }

  @Override
  public void close() {
    call(ON_STATE, "lua_close", state);
  }

  private long call(MethodHandle signature, String name, Object... arguments) {
    return NativeCalls.call(signature, library.findOrThrow(name).address(), arguments);
  }

  @SuppressWarnings("restricted") // Safety: the library stays loaded for good.
  private static SymbolLookup findLibrary() {
    String chosen = System.getProperty(PROPERTY);
    List<String> names = chosen == null ? LIBRARIES : List.of(chosen);
    for (String name : names) {
      try {
        SymbolLookup found = SymbolLookup.libraryLookup(name, Arena.global());
        if (found.find("luaJIT_setmode").isPresent()) {
          return found;
        }
      } catch (IllegalArgumentException absent) {
        // The next name may be this platform's.
      }
    }
    throw EmbedError.NO_LUAJIT.exception(
        "None of %s is a LuaJIT library. Install LuaJIT 2.1, or name its library with -D%s=PATH."
            .formatted(names, PROPERTY));
  }
}
