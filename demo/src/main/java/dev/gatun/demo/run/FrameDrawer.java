package dev.gatun.demo.run;

import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.Renderer;
import dev.gatun.render.StatsOverlay;
import dev.gatun.schedule.Schedule;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Draws a scene's frames, measures them, and saves the pictures. */
final class FrameDrawer {
  private final Samples nanos = new Samples();
  private final Samples copied = new Samples();
  private final Scene scene;
  private final SceneContext context;
  private final Renderer renderer;
  private final @Nullable Path picture;
  private final boolean sequence;
  private final boolean waits;
  private @Nullable StatsOverlay stats;
  private long drawn;

  /**
   * With {@code waits}, each frame is finished at once, so that no tick's time includes drawing.
   */
  FrameDrawer(
      Scene scene, SceneContext context, Renderer renderer, @Nullable Path picture, boolean waits) {
    this.scene = scene;
    this.context = context;
    this.renderer = renderer;
    this.picture = picture;
    this.sequence = picture != null && OutputFiles.isSequence(picture);
    this.waits = waits;
  }

  /** Handles the window's events, and returns false once the user has closed it. */
  boolean poll() {
    return renderer.poll();
  }

  void showStats(Schedule schedule) {
    stats = new StatsOverlay(context.world(), schedule);
  }

  boolean savesEveryFrame() {
    return sequence;
  }

  void draw() {
    scene.beforeDrawing(context, renderer);
    if (stats != null) {
      stats.draw(renderer);
    }
    long start = System.nanoTime();
    renderer.render();
    if (waits) {
      renderer.finish();
    }
    nanos.add(System.nanoTime() - start);
    copied.add(renderer.stats().bytesCopied());
    drawn++;
    if (sequence && picture != null) {
      renderer.screenshot().write(OutputFiles.numbered(picture, drawn));
    }
  }

  /** Saves the last frame, which is drawn now if none was, and says where it is. */
  void finish(Report report) {
    if (drawn == 0) {
      draw();
    }
    renderer.finish();
    if (picture != null) {
      if (!sequence) {
        renderer.screenshot().write(picture);
      }
      context
          .out()
          .println("Wrote " + (sequence ? drawn + " pictures to " : "") + picture.toAbsolutePath());
    }
    report
        .put("device", renderer.device())
        .put("transfer", renderer.transfer().name().toLowerCase(Locale.ROOT))
        .put("frameMillisMedian", nanos.median() / 1e6)
        .put("bytesCopiedPerFrame", copied.median())
        .put("validationMessages", renderer.validationMessages());
  }
}
