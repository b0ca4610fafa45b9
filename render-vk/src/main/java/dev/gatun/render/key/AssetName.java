package dev.gatun.render.key;

import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Sheet;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.error.RenderError;
import java.util.HexFormat;
import java.util.Locale;
import org.joml.Vector4fc;

/**
 * What an asset's key is made from, and what saves and messages call it. Labels are compared with
 * those in saves, so their wording must not change.
 */
public record AssetName(Digest digest, String label) {
  /** Takes a name that the program gave. */
  public static AssetName of(String name) {
    if (name.isBlank()) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "An asset's name is blank. Give one, or call the method that takes none.");
    }
    return new AssetName(Digest.ofName(name), '"' + name + '"');
  }

  /** Names a mesh by its content. */
  public static AssetName unnamed(Digest content, Geometry geometry) {
    return unnamed(content, geometry.vertexCount() + " vertices");
  }

  /** Names a material by its content. */
  public static AssetName unnamed(Digest content, Surface surface) {
    Vector4fc base = surface.baseColor();
    return unnamed(
        content,
        String.format(
            Locale.ROOT,
            "colour %.2f %.2f %.2f, %s maps",
            base.x(),
            base.y(),
            base.z(),
            surface.textures().size()));
  }

  /** Names an image by its content. */
  public static AssetName unnamed(Digest content, Sheet sheet) {
    Sheet.Region first = sheet.frames().getFirst();
    return unnamed(
        content, sheet.frames().size() + " frames of " + first.width() + "x" + first.height());
  }

  /** Names an asset by its content, with a few words that help to recognise it. */
  public static AssetName unnamed(Digest content, String description) {
    return new AssetName(
        content, HexFormat.of().toHexDigits(content.high()) + " (" + description + ")");
  }
}
