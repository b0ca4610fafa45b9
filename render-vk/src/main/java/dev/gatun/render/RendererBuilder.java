package dev.gatun.render;

import dev.gatun.error.GatunException;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.pass.Frame;
import dev.gatun.render.vk.Owner;
import dev.gatun.world.World;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The choices that are fixed for a renderer's life. Without {@link #window}, it draws off screen.
 */
public final class RendererBuilder {
  final World world;
  int width = 1280;
  int height = 720;
  @Nullable String title;
  boolean vsync = true;
  String device = "";
  Transfer transfer = Transfer.AUTO;
  ToneMap toneMap = ToneMap.NEUTRAL;
  boolean validate;
  long memoryBudget;
  // Lets tests take a discrete GPU's path on any device.
  boolean alwaysStage;
  private @Nullable Integer samples;
  private @Nullable Integer shadowSize;

  RendererBuilder(World world) {
    this.world = world;
  }

  /** Sets the picture's size in pixels, or a window's first size. The default is 1280 by 720. */
  public RendererBuilder size(int pixelsWide, int pixelsHigh) {
    width = inRange("The width", pixelsWide, 1, Picture.MAX_SIDE);
    height = inRange("The height", pixelsHigh, 1, Picture.MAX_SIDE);
    return this;
  }

  /** Draws in a window. On macOS, use the main thread and {@code -XstartOnFirstThread}. */
  public RendererBuilder window(String windowTitle) {
    title = windowTitle;
    return this;
  }

  /** Sets whether a window waits for the display's refresh, as it does by default. */
  public RendererBuilder vsync(boolean enabled) {
    vsync = enabled;
    return this;
  }

  /** Picks the best device whose name contains this text. The default is the best of all. */
  public RendererBuilder device(String partOfName) {
    device = partOfName;
    return this;
  }

  /** Sets how columns reach the GPU. */
  public RendererBuilder transfer(Transfer mode) {
    transfer = mode;
    return this;
  }

  /** Sets the tone mapping. The default is {@link ToneMap#NEUTRAL}. */
  public RendererBuilder toneMap(ToneMap curve) {
    toneMap = curve;
    return this;
  }

  /** Sets the most MSAA samples to take. The default is 4, and 1 on a software driver. */
  public RendererBuilder samples(int count) {
    samples = Integer.highestOneBit(inRange("The sample count", count, 1, 64));
    return this;
  }

  /**
   * Sets the side of the shadow map; 0 is none. The default is 2048, and 0 on a software driver.
   */
  public RendererBuilder shadows(int mapSize) {
    shadowSize = inRange("The shadow map's size", mapSize, 0, Picture.MAX_SIDE);
    return this;
  }

  /** Turns on Vulkan's validation layer, synchronization checks included. */
  public RendererBuilder validate(boolean enabled) {
    validate = enabled;
    return this;
  }

  /** Caps what the renderer takes from each of the device's memory heaps. */
  public RendererBuilder memoryBudget(long bytes) {
    if (bytes < 1) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "The memory limit is " + bytes + ". Make it positive.");
    }
    memoryBudget = bytes;
    return this;
  }

  /**
   * Opens the device, and the window if there is to be one. The renderer belongs to this thread.
   *
   * @throws GatunException with a {@link RenderError} that names what is missing
   */
  public Renderer build() {
    Owner owner = new Owner();
    try {
      return new Renderer(this, owner);
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  Frame.Quality quality(boolean software) {
    return new Frame.Quality(
        Objects.requireNonNullElse(samples, software ? 1 : 4),
        Objects.requireNonNullElse(shadowSize, software ? 0 : 2048),
        toneMap.curve);
  }

  private static int inRange(String what, int value, int least, int most) {
    if (value < least || value > most) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "%s is %s. Choose from %s to %s.".formatted(what, value, least, most));
    }
    return value;
  }
}
