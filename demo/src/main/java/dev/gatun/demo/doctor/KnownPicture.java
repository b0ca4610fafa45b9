package dev.gatun.demo.doctor;

import dev.gatun.render.Renderer;
import dev.gatun.render.RendererBuilder;
import dev.gatun.render.ToneMap;
import dev.gatun.render.asset.Picture;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A scene, and colours that any conformant GPU gives it. It is seen in parallel from +z, from -8 to
 * 8 on both axes, without a tone map.
 *
 * @param name one word, as it also names a file
 * @param scene fills an empty world
 */
record KnownPicture(String name, BiConsumer<World, Renderer> scene, List<Spot> spots) {
  private static final int SIDE = 256;
  private static final int UNITS = 16;

  /** Of 255. Vulkan leaves room in rounding, in blending and in the conversion to sRGB. */
  private static final int TOLERANCE = 6;

  /** A point and its sRGB colour. It lies well inside an even area, as edges differ among GPUs. */
  record Spot(String what, double x, double y, int rgb) {}

  /** Builds a renderer that is ready to draw any of them. */
  static Renderer open(RendererBuilder options) {
    Renderer renderer = options.size(SIDE, SIDE).toneMap(ToneMap.NONE).shadows(512).build();
    renderer.view().orthographic(UNITS, 0, 20).moveTo(0, 0, 10);
    return renderer;
  }

  /** Returns a line for each spot that is wrong. */
  List<String> faults(Picture picture) {
    List<String> faults = new ArrayList<>();
    for (Spot spot : spots) {
      int x = (int) (SIDE * (0.5 + spot.x / UNITS));
      int y = (int) (SIDE * (0.5 - spot.y / UNITS));
      int found = picture.rgb(x, y);
      if (!near(found, spot.rgb)) {
        faults.add(
            "%s: pixel (%s, %s) is %06X, not %06X".formatted(spot.what, x, y, found, spot.rgb));
      }
    }
    return faults;
  }

  private static boolean near(int first, int second) {
    for (int shift = 0; shift < 24; shift += 8) {
      if (Math.abs(((first >> shift) & 0xFF) - ((second >> shift) & 0xFF)) > TOLERANCE) {
        return false;
      }
    }
    return true;
  }
}
