package dev.gatun.render.vk;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.lwjgl.vulkan.VK;

/**
 * Keeps the Vulkan drivers loaded until the JVM shuts down, by holding an instance.
 *
 * <p>The loader unloads them with the last instance, and NVIDIA's, on Linux, cannot be loaded more
 * than 30 times. Without a display, it also crashes a JVM that exits while it is loaded.
 */
public final class Drivers {
  private static boolean loaded;

  private Drivers() {}

  /** Loads them if need be, or throws if the system has no loader or no driver. */
  public static synchronized void load() {
    if (loaded) {
      return;
    }
    try {
      VK.getFunctionProvider();
    } catch (LinkageError | IllegalStateException e) {
      throw VkResults.noDriver("The Vulkan loader could not be loaded (" + e + ")");
    }
    Instance held = openOnAThreadThatEnds();
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(held::close));
    } catch (IllegalStateException shuttingDown) {
      held.close();
    }
    loaded = true;
  }

  /** Unloading NVIDIA's driver from one thread hangs while another, which loaded it, is alive. */
  private static Instance openOnAThreadThatEnds() {
    try {
      return CompletableFuture.supplyAsync(
              () -> new Instance(List.of(), null), Thread.ofPlatform()::start)
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
