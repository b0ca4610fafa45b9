package dev.gatun.render.gltf;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.render.asset.Model;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.library.LibrarySettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Reads the default scene of a {@code .gltf} or {@code .glb} file. Needs no GPU; safe on any
 * thread.
 *
 * <p>Skins and morph targets are baked in their rest pose. Animations, cameras and lights are left
 * out. A model's URIs never reach the network.
 */
public final class Gltf {
  static {
    LibrarySettings.avoidUnsafe();
  }

  private Gltf() {}

  /**
   * Reads a model whose other files lie in its own folder or below.
   *
   * @throws GatunException with {@link RenderError#BAD_MODEL}, {@link RenderError#BAD_PICTURE},
   *     {@link RenderError#UNSUPPORTED_EXTENSION}, {@link RenderError#FORBIDDEN_URI} or {@link
   *     RenderError#RENDER_LIMIT}; or {@link MemoryError#OUT_OF_MEMORY} if the heap cannot hold it
   */
  public static Model read(Path file) {
    return read(file, GltfFile.folderOf(file));
  }

  /** Reads a model whose other files may lie anywhere under {@code allowedFolder}. */
  public static Model read(Path file, Path allowedFolder) {
    try {
      return new ModelBuilder(GltfFile.open(file, allowedFolder)).defaultScene();
    } catch (GatunException e) {
      boolean badValue = e.code().equals(RenderError.BAD_RENDER_ARGUMENT);
      throw (badValue ? RenderError.BAD_MODEL : e.code()).exception(file + ": " + e.detail(), e);
    } catch (OutOfMemoryError e) {
      // A small file can describe much, and all that was made of it is garbage by now.
      throw MemoryError.OUT_OF_MEMORY.exception(
          "%s needs more memory than the JVM has. Raise -Xmx, or use smaller meshes and images."
              .formatted(file),
          e);
    } catch (IOException | RuntimeException e) {
      // JglTF reports dangling indices and short buffers with assorted unchecked exceptions.
      throw RenderError.BAD_MODEL.exception(
          "%s is not a valid glTF 2.0 file: %s. Export it again, or check it with a glTF validator."
              .formatted(file, causeOf(e)),
          e);
    }
  }

  /** Says what the libraries' exceptions mean, where their own messages speak of Java. */
  private static String causeOf(Exception e) {
    return switch (e) {
      case NullPointerException _ -> "a required property or list element is missing";
      case IndexOutOfBoundsException _ ->
          "an index or a count does not fit the data that it is for";
      case JsonParseException syntax when syntax.getLocation() != null ->
          "its JSON %s at line %s, column %s"
              .formatted(
                  syntax instanceof JsonEOFException ? "ends too early" : "has a syntax error",
                  syntax.getLocation().getLineNr(),
                  syntax.getLocation().getColumnNr());
      case JsonProcessingException other -> other.getOriginalMessage();
      default -> Objects.requireNonNullElse(e.getMessage(), e.toString());
    };
  }
}
