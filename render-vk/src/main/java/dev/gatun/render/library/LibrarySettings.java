package dev.gatun.render.library;

import org.lwjgl.system.Configuration;

/**
 * Spares programs two JVM options. Each class through which they can first reach LWJGL calls it.
 */
public final class LibrarySettings {
  private LibrarySettings() {}

  /**
   * Keeps LWJGL and JOML off {@code sun.misc.Unsafe}, of which the JVM warns, unless the program
   * has chosen for them. Each reads its setting once, when it is first used.
   */
  public static void avoidUnsafe() {
    System.getProperties().putIfAbsent("joml.nounsafe", "true");
    if (Configuration.MEMORY_BACKEND.get() == null) {
      Configuration.MEMORY_BACKEND.set("ffm");
    }
  }
}
