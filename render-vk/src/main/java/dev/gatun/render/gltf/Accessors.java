package dev.gatun.render.gltf;

import de.javagl.jgltf.impl.v2.Accessor;
import de.javagl.jgltf.impl.v2.AccessorSparse;
import de.javagl.jgltf.model.AccessorByteData;
import de.javagl.jgltf.model.AccessorData;
import de.javagl.jgltf.model.AccessorDatas;
import de.javagl.jgltf.model.AccessorFloatData;
import de.javagl.jgltf.model.AccessorIntData;
import de.javagl.jgltf.model.AccessorShortData;
import de.javagl.jgltf.model.BufferViewModel;
import de.javagl.jgltf.model.ElementType;
import de.javagl.jgltf.model.GltfConstants;
import de.javagl.jgltf.model.Optionals;
import dev.gatun.render.error.RenderError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads accessors of any component type into arrays. JglTF's model gives sparse ones no data. */
final class Accessors {
  private static final long MAX_ELEMENTS = 100_000_000;
  private static final long MAX_UNBACKED = 10_000_000;

  private final GltfFile file;
  private final List<BufferViewModel> bufferViews;
  private long read;
  private long unbacked;

  /** An accessor with the data of its buffer view, or with none if it starts as zeros. */
  private record Source(Accessor json, ElementType type, @Nullable AccessorData data) {}

  /** Takes a row of the data as an element of the result. */
  @FunctionalInterface
  private interface Sink {
    void put(int element, AccessorData data, int row);
  }

  Accessors(GltfFile file) {
    this.file = file;
    bufferViews = file.data().getBufferViewModels();
  }

  /** Returns {@code width} floats an element, with 1 for components that the accessor lacks. */
  float[] floats(int index, int width) {
    return floats(index, width, 1);
  }

  float[] floats(int index, int width, float lacking) {
    Source source = open(index);
    int present = Math.min(width, source.type.getNumComponents());
    boolean normalized = Optionals.of(source.json.isNormalized(), false);
    float unit = normalized ? largest(source.json.getComponentType()) : 1;
    float least = normalized ? -1 : Float.NEGATIVE_INFINITY;
    float[] out = new float[source.json.getCount() * width];
    for (int i = 0; present < width && i < out.length; i++) {
      out[i] = i % width < present ? 0 : lacking;
    }
    fill(
        source,
        (element, data, row) -> {
          for (int c = 0; c < present; c++) {
            out[element * width + c] =
                data instanceof AccessorFloatData floats
                    ? floats.get(row, c)
                    : Math.max(integer(data, row, c) / unit, least);
          }
        });
    return out;
  }

  int[] ints(int index) {
    Source source = open(index);
    int width = source.type.getNumComponents();
    int[] out = new int[source.json.getCount() * width];
    fill(
        source,
        (element, data, row) -> {
          for (int c = 0; c < width; c++) {
            out[element * width + c] = integer(data, row, c);
          }
        });
    return out;
  }

  // Many primitives may share one accessor, so a small file can still ask for much.
  private Source open(int index) {
    Accessor json = GltfFile.at(file.json().getAccessors(), index, "accessor");
    read += json.getCount() + (json.getSparse() == null ? 0L : json.getSparse().getCount());
    unbacked += json.getBufferView() == null ? json.getCount() : 0;
    if (read > MAX_ELEMENTS || unbacked > MAX_UNBACKED) {
      throw RenderError.RENDER_LIMIT.exception(
          "Its primitives use at least %s elements, %s of them without data. The limits are %s and %s; split the model."
              .formatted(read, unbacked, MAX_ELEMENTS, MAX_UNBACKED));
    }
    ElementType type = ElementType.forString(json.getType());
    return new Source(
        json,
        type,
        json.getBufferView() == null
            ? null
            : dataOf(
                json.getBufferView(),
                json.getByteOffset(),
                json.getComponentType(),
                type,
                json.getCount()));
  }

  private void fill(Source source, Sink sink) {
    int count = source.json.getCount();
    for (int i = 0; source.data != null && i < count; i++) {
      sink.put(i, source.data, i);
    }
    AccessorSparse sparse = source.json.getSparse();
    if (sparse == null) {
      return;
    }
    var where = sparse.getIndices();
    var what = sparse.getValues();
    int changes = sparse.getCount();
    AccessorData places =
        dataOf(
            where.getBufferView(),
            where.getByteOffset(),
            where.getComponentType(),
            ElementType.SCALAR,
            changes);
    AccessorData values =
        dataOf(
            what.getBufferView(),
            what.getByteOffset(),
            source.json.getComponentType(),
            source.type,
            changes);
    for (int i = 0; i < changes; i++) {
      int element = integer(places, i, 0);
      if (element < 0 || element >= count) {
        throw RenderError.BAD_MODEL.exception(
            "A sparse accessor of %s elements changes element %s. Export it again."
                .formatted(count, element));
      }
      sink.put(element, values, i);
    }
  }

  private AccessorData dataOf(
      int index, @Nullable Integer byteOffset, int componentType, ElementType type, int count) {
    BufferViewModel bufferView = GltfFile.at(bufferViews, index, "buffer view");
    int offset = Optionals.of(byteOffset, 0);
    int bytes = type.getByteStride(componentType);
    int stride = Optionals.of(bufferView.getByteStride(), bytes);
    long end = offset + (count - 1L) * stride + bytes;
    if (end > bufferView.getByteLength()) {
      throw RenderError.BAD_MODEL.exception(
          "An accessor needs %s bytes of buffer view %s, which has %s. Export it again."
              .formatted(end, index, bufferView.getByteLength()));
    }
    return AccessorDatas.create(
        componentType, bufferView.getBufferViewData(), offset, count, type, stride);
  }

  private static int integer(AccessorData data, int element, int component) {
    return switch (data) {
      case AccessorByteData bytes -> bytes.getInt(element, component);
      case AccessorShortData shorts -> shorts.getInt(element, component);
      case AccessorIntData ints -> ints.get(element, component);
      default -> throw RenderError.BAD_MODEL.exception("It has floats for indices or joints.");
    };
  }

  private static float largest(int componentType) {
    return switch (componentType) {
      case GltfConstants.GL_BYTE -> 127;
      case GltfConstants.GL_UNSIGNED_BYTE -> 255;
      case GltfConstants.GL_SHORT -> 32_767;
      default -> 65_535;
    };
  }
}
