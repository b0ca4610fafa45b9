package dev.gatun.render.gltf;

import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.model.GltfModel;
import de.javagl.jgltf.model.GltfModels;
import de.javagl.jgltf.model.Optionals;
import de.javagl.jgltf.model.io.GltfReference;
import de.javagl.jgltf.model.io.RawGltfData;
import de.javagl.jgltf.model.io.RawGltfDataReader;
import de.javagl.jgltf.model.io.v2.GltfAssetV2;
import dev.gatun.render.error.RenderError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A parsed file: its JSON, and JglTF's model of its binary data, which uses the same indices. */
record GltfFile(GlTF json, GltfModel data) {
  private static final long MAX_FILE_BYTES = 1L << 30;
  private static final Pattern REMOTE =
      Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]+:|//).*", Pattern.DOTALL);
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");

  static GltfFile open(Path file, Path allowedFolder) throws IOException {
    RawGltfData raw = RawGltfDataReader.read(new ByteArrayInputStream(bytesOf(file, "The model")));
    GlTF json = GltfJson.parse(raw.getJsonData());

    // JglTF's model rejects valid files, such as skins without bind matrices, so it gets only data.
    var data = new GlTF();
    data.setAsset(json.getAsset());
    data.setBuffers(json.getBuffers());
    data.setBufferViews(json.getBufferViews());
    data.setImages(json.getImages());
    // Without a type JglTF asks ImageIO, which a trimmed runtime lacks. Picture goes by content.
    Optionals.of(json.getImages()).forEach(image -> image.setMimeType("image/png"));
    var dataAsset = new GltfAssetV2(data, raw.getBinaryData());
    Map<Path, ByteBuffer> loaded = new HashMap<>();
    for (GltfReference reference : dataAsset.getReferences()) {
      Path target = resolve(reference, folderOf(file), allowedFolder);
      if (!loaded.containsKey(target)) {
        byte[] bytes = bytesOf(target, "Its " + reference.getName());
        loaded.put(target, ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
      }
      reference.getTarget().accept(loaded.get(target));
    }
    return new GltfFile(json, GltfModels.create(dataAsset));
  }

  static Path folderOf(Path file) {
    Path absolute = file.toAbsolutePath();
    return Objects.requireNonNullElse(absolute.getParent(), absolute);
  }

  private static Path resolve(GltfReference reference, Path folder, Path allowed)
      throws IOException {
    String uri = reference.getUri();
    // Exporters write both escaped and plain names, and Windows ones write backslashes.
    String name =
        ESCAPES
            .matcher(uri)
            .replaceAll(
                m -> Matcher.quoteReplacement(URLDecoder.decode(m.group(), StandardCharsets.UTF_8)))
            .replace('\\', '/');
    if (REMOTE.matcher(name).matches()) {
      throw RenderError.FORBIDDEN_URI.exception(
          "Its %s is at %s, and only relative paths and data URIs are read. Put the file beside the model."
              .formatted(reference.getName(), uri));
    }
    Path target = folder.toRealPath().resolve(name).normalize();
    if (Files.exists(target)) {
      target = target.toRealPath();
    }
    if (!target.startsWith(allowed.toRealPath())) {
      throw RenderError.FORBIDDEN_URI.exception(
          "Its %s is at %s, outside %s. Move it inside, or pass Gltf.read a folder that holds both."
              .formatted(reference.getName(), uri, allowed));
    }
    return target;
  }

  private static byte[] bytesOf(Path file, String what) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw RenderError.BAD_MODEL.exception(
          "%s should be at %s, where there is no readable file. Check the name and its letter case."
              .formatted(what, file.toAbsolutePath()));
    }
    if (Files.size(file) > MAX_FILE_BYTES) {
      throw RenderError.RENDER_LIMIT.exception(
          "%s has %s bytes, and the limit is %s. Split the model."
              .formatted(file, Files.size(file), MAX_FILE_BYTES));
    }
    return Files.readAllBytes(file);
  }

  /** Returns an element of a list that may be absent, or names the dangling index. */
  static <T> T at(@Nullable List<T> list, int index, String kind) {
    if (list == null || index < 0 || index >= list.size() || list.get(index) == null) {
      throw RenderError.BAD_MODEL.exception(
          "It refers to " + kind + " " + index + ", which it lacks.");
    }
    return list.get(index);
  }
}
