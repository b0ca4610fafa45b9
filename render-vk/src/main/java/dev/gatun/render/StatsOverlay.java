package dev.gatun.render;

import dev.gatun.render.view.Overlay;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemInfo;
import dev.gatun.world.World;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** A panel with the frame time, the number of entities, and the times of the slowest systems. */
public final class StatsOverlay {
  private static final long REFRESH_NANOS = 500_000_000;
  private static final int MOST_SYSTEMS = 16;

  private final World world;
  private final Schedule schedule;
  private String labels = "";
  private String values = "";
  private int lines;
  private int frames;
  private long frameNanos;

  /** Describes a world and its schedule. */
  public StatsOverlay(World world, Schedule schedule) {
    this.world = world;
    this.schedule = schedule;
  }

  /** Adds the panel to the next frame. Call it between ticks; its text changes twice a second. */
  public void draw(Renderer renderer) {
    frames++;
    frameNanos += renderer.stats().intervalNanos();
    if (lines == 0 || frameNanos >= REFRESH_NANOS) {
      refresh(renderer);
    }
    Overlay overlay = renderer.overlay();
    float gap = overlay.lineHeight() / 2f;
    float column = overlay.textWidth(labels) + 4 * gap;
    overlay.rectangle(
        gap, gap, column + overlay.textWidth(values), (2 * lines + 1.5f) * gap, 0xC0000000);
    overlay.text(2 * gap, 2 * gap, labels, 0xFFB0B8C0);
    overlay.text(column, 2 * gap, values, 0xFFFFFFFF);
  }

  private void refresh(Renderer renderer) {
    Map<String, String> rows = new LinkedHashMap<>();
    rows.put(
        renderer.isSoftware() ? "Frame (software driver)" : "Frame", millis(frameNanos / frames));
    rows.put("Entities", String.format(Locale.ROOT, "%,d", world.entityCount()));
    rows.put("Bytes copied", String.format(Locale.ROOT, "%,d", renderer.stats().bytesCopied()));
    schedule.systems().stream()
        .filter(system -> system.kind() != SystemInfo.Kind.SYNC)
        .sorted(Comparator.comparing(SystemInfo::lastTime).reversed())
        .limit(MOST_SYSTEMS)
        .forEach(system -> rows.put(" " + system.name(), millis(system.lastTime().toNanos())));
    labels = String.join("\n", rows.keySet());
    values = String.join("\n", rows.values());
    lines = rows.size();
    frames = 0;
    frameNanos = 0;
  }

  private static String millis(long nanos) {
    return String.format(Locale.ROOT, "%.2f ms", nanos / 1e6);
  }
}
