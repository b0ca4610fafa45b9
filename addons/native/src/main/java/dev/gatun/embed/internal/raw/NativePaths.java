package dev.gatun.embed.internal.raw;

import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.net.URI;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Gives a path the meaning that it has in C. Java would encode its text by the locale, which for
 * many hosts is ASCII, and would resolve it against the folder in which the JVM started.
 */
public final class NativePaths {
  private static final int LONGEST_FOLDER = 4096;
  private static final MethodHandle GET_FOLDER =
      NativeCalls.downcall(long.class, long.class, long.class);

  private NativePaths() {}

  public static Path read(long pointer) {
    String text = Pointers.text(pointer, "path");
    if (File.separatorChar != '/') {
      return Path.of(text);
    }
    // A URI is the one way to make a path from bytes.
    StringBuilder uri = new StringBuilder();
    if (!text.startsWith("/") && !appendFolder(uri)) {
      return Path.of(text);
    }
    return Path.of(URI.create("file://" + append(pointer, uri).toString().replaceAll("/+", "/")));
  }

  /** Returns false if the process's folder is gone, or its name is too long. */
  private static boolean appendFolder(StringBuilder uri) {
    long getcwd = Linker.nativeLinker().defaultLookup().findOrThrow("getcwd").address();
    try (Arena arena = Arena.ofConfined()) {
      long room = arena.allocate(LONGEST_FOLDER).address();
      long folder = NativeCalls.call(GET_FOLDER, getcwd, room, (long) LONGEST_FOLDER);
      if (folder != 0) {
        append(folder, uri).append('/');
      }
      return folder != 0;
    }
  }

  private static StringBuilder append(long text, StringBuilder uri) {
    for (long at = text; ; at++) {
      byte unit = Pointers.all().get(ValueLayout.JAVA_BYTE, at);
      if (unit == 0) {
        return uri;
      }
      uri.append(unit == '/' ? "/" : "%" + HexFormat.of().toHexDigits(unit));
    }
  }
}
