package dev.gatun.demo.scene;

import dev.gatun.render.Assets;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Material;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3d;

/** Round pictures for billboards, which cost two triangles where a sphere costs hundreds. */
public final class RoundBillboards {
  private static final int SIDE = 128;

  private RoundBillboards() {}

  /** Returns a white ball that is lit from the upper left. */
  public static Material glossy(Assets assets) {
    Vector3d light = new Vector3d(-0.4, 0.6, 0.7).normalize();
    Vector3d halfway = new Vector3d(light).add(0, 0, 1).normalize();
    return material(
        assets,
        normal ->
            0.2
                + 0.58 * Math.max(0, normal.dot(light))
                + 0.24 * Math.pow(Math.max(0, normal.dot(halfway)), 40));
  }

  /** Returns a plain white disc. */
  public static Material flat(Assets assets) {
    return material(assets, _ -> 1);
  }

  private static Material material(Assets assets, ToDoubleFunction<Vector3d> brightness) {
    byte[] rgba = new byte[4 * SIDE * SIDE];
    for (int row = 0; row < SIDE; row++) {
      for (int column = 0; column < SIDE; column++) {
        double x = (2.0 * column + 1) / SIDE - 1;
        double y = 1 - (2.0 * row + 1) / SIDE;
        double zSquared = 1 - x * x - y * y;
        Vector3d normal = new Vector3d(x, y, Math.sqrt(Math.max(0, zSquared))).normalize();
        int at = 4 * (row * SIDE + column);
        Arrays.fill(rgba, at, at + 3, (byte) Math.min(255, 255 * brightness.applyAsDouble(normal)));
        rgba[at + 3] = (byte) (zSquared > 0 ? 255 : 0);
      }
    }
    Texture texture = Texture.of(new Picture(SIDE, SIDE, rgba));
    return assets.material(
        Surface.builder()
            .texture(Surface.Channel.BASE_COLOR, texture)
            .alpha(Surface.Alpha.MASK)
            .build());
  }
}
