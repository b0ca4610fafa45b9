package dev.gatun.render.key;

import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Model;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Sheet;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.joml.Matrix3x2fc;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.joml.Vector4fc;

/**
 * The first 128 bits of the SHA-256 of a name or of content, which stand for it.
 *
 * <p>Saves hold keys that come from these, so what goes in, and its order, must never change. A
 * property that is added to an asset may go in only where it differs from its default.
 */
public record Digest(long high, long low) {
  /** For immutable things that are large and shared, and that are equal only to themselves. */
  private static final Map<Object, Digest> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

  /** Returns the digest of a name. */
  public static Digest ofName(String name) {
    return new Input("name").text(name).finish();
  }

  /** Returns the digest of the path that goes on from this name or path. */
  public Digest child(String name) {
    return new Input("child").digest(this).text(name).finish();
  }

  /** Returns the digest of one of the parts at this path. */
  public Digest part(int index) {
    return new Input("part").digest(this).number(index).finish();
  }

  /** Returns the digest of a picture, which is read only the first time. */
  public static Digest of(Picture picture) {
    return remembered(
        picture,
        () ->
            new Input("picture")
                .number(picture.width())
                .number(picture.height())
                .bytes(picture.pixels())
                .finish());
  }

  /** Returns the digest of a mesh. */
  public static Digest of(Geometry geometry, Surface surface) {
    return new Input("mesh")
        .digest(remembered(geometry, () -> of(geometry)))
        .digest(of(surface))
        .finish();
  }

  private static Digest of(Geometry geometry) {
    int[] indices = geometry.indices();
    Input in = new Input("geometry").text(geometry.topology().name());
    in.number(geometry.vertexCount()).number(indices.length);
    for (int index : indices) {
      in.number(index);
    }
    for (Geometry.Attribute attribute : Geometry.Attribute.values()) {
      geometry.values(attribute).ifPresent(values -> in.text(attribute.name()).floats(values));
    }
    return in.finish();
  }

  /** Returns the digest of a material. */
  public static Digest of(Surface surface) {
    Vector4fc base = surface.baseColor();
    Input in =
        new Input("surface")
            .floats(base.x(), base.y(), base.z(), base.w())
            .floats(surface.metallic(), surface.roughness())
            .vector(surface.emissive())
            .floats(surface.normalScale(), surface.occlusionStrength(), surface.cutoff())
            .text(surface.alpha().name())
            .flag(surface.doubleSided())
            .flag(surface.unlit());
    surface.textures().entrySet().stream()
        .sorted(Comparator.comparing(entry -> entry.getKey().name()))
        .forEachOrdered(entry -> in.text(entry.getKey().name()).digest(of(entry.getValue())));
    return in.finish();
  }

  private static Digest of(Texture texture) {
    Matrix3x2fc m = texture.transform();
    return new Input("texture")
        .digest(of(texture.picture()))
        .number(texture.coordinateSet())
        .floats(m.m00(), m.m01(), m.m10(), m.m11(), m.m20(), m.m21())
        .text(texture.wrapU().name())
        .text(texture.wrapV().name())
        .flag(texture.smooth())
        .flag(texture.smoothWhenSmall())
        .text(texture.mipmaps().name())
        .finish();
  }

  /** Returns the digest of an image. */
  public static Digest of(Sheet sheet) {
    Input in = new Input("sheet").flag(sheet.smooth()).floats(sheet.pixelsPerUnit());
    for (Sheet.Region frame : sheet.frames()) {
      in.digest(of(frame.picture()));
      in.number(frame.x()).number(frame.y()).number(frame.width()).number(frame.height());
    }
    return in.finish();
  }

  /** Returns the digest of a model, with its nodes' names and places. */
  public static Digest of(Model model) {
    Input in = new Input("model");
    for (Model.Node node : model.nodes()) {
      Quaternionfc q = node.rotation();
      in.number(node.parent()).text(node.name()).vector(node.position()).vector(node.scale());
      in.floats(q.x(), q.y(), q.z(), q.w()).number(node.parts().size());
      node.parts().forEach(part -> in.digest(of(part.geometry(), part.surface())));
    }
    return in.finish();
  }

  /** Reads outside the lock, so that one large picture holds up no other thread. */
  private static Digest remembered(Object content, Supplier<Digest> read) {
    Digest digest = KNOWN.get(content);
    if (digest == null) {
      digest = read.get();
      KNOWN.put(content, digest);
    }
    return digest;
  }

  /** Feeds values to SHA-256, big-endian. */
  private static final class Input {
    private final MessageDigest sha;
    private final ByteBuffer pending = ByteBuffer.allocate(512);

    Input(String kind) {
      try {
        sha = MessageDigest.getInstance("SHA-256");
      } catch (NoSuchAlgorithmException e) {
        throw new AssertionError("Every JVM has SHA-256", e);
      }
      text(kind);
    }

    Input number(int value) {
      room(Integer.BYTES).putInt(value);
      return this;
    }

    Input flag(boolean value) {
      return number(value ? 1 : 0);
    }

    Input floats(float... values) {
      for (float value : values) {
        // All NaNs count as one, and so do both zeros.
        number(Float.floatToIntBits(value + 0f));
      }
      return this;
    }

    Input vector(Vector3fc vector) {
      return floats(vector.x(), vector.y(), vector.z());
    }

    Input text(String text) {
      number(text.length());
      for (int i = 0; i < text.length(); i++) {
        room(Character.BYTES).putChar(text.charAt(i));
      }
      return this;
    }

    Input digest(Digest digest) {
      room(2 * Long.BYTES).putLong(digest.high).putLong(digest.low);
      return this;
    }

    Input bytes(MemorySegment bytes) {
      flush();
      sha.update(bytes.asByteBuffer());
      return this;
    }

    Digest finish() {
      flush();
      ByteBuffer result = ByteBuffer.wrap(sha.digest());
      return new Digest(result.getLong(), result.getLong());
    }

    private ByteBuffer room(int bytes) {
      if (pending.remaining() < bytes) {
        flush();
      }
      return pending;
    }

    private void flush() {
      sha.update(pending.flip());
      pending.clear();
    }
  }
}
