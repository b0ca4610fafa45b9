package dev.gatun.render.gltf;

import de.javagl.jgltf.model.AccessorByteData;
import de.javagl.jgltf.model.AccessorData;
import de.javagl.jgltf.model.AccessorFloatData;
import de.javagl.jgltf.model.AccessorIntData;
import de.javagl.jgltf.model.AccessorModel;
import de.javagl.jgltf.model.AccessorShortData;
import de.javagl.jgltf.model.GltfConstants;
import dev.gatun.render.error.RenderError;
import java.util.Arrays;
import java.util.List;

/** Reads accessors of any component type into arrays. */
final class Accessors {
  private final List<AccessorModel> accessors;
  private long read;

  Accessors(GltfFile file) {
    accessors = file.data().getAccessorModels();
  }

  /** Returns {@code width} floats an element, with 1 for components that the accessor lacks. */
  float[] floats(int index, int width) {
    AccessorModel accessor = open(index);
    AccessorData data = accessor.getAccessorData();
    int present = data.getNumComponentsPerElement();
    float unit = accessor.isNormalized() ? largest(accessor.getComponentType()) : 1;
    float least = accessor.isNormalized() ? -1 : Float.NEGATIVE_INFINITY;
    float[] out = new float[Math.multiplyExact(accessor.getCount(), width)];
    for (int i = 0; i < out.length; i++) {
      int element = i / width;
      int component = i % width;
      if (component >= present) {
        out[i] = 1;
      } else if (data instanceof AccessorFloatData floats) {
        out[i] = floats.get(element, component);
      } else {
        out[i] = Math.max(integer(data, element, component) / unit, least);
      }
    }
    return out;
  }

  int[] ints(int index) {
    AccessorData data = open(index).getAccessorData();
    int width = data.getNumComponentsPerElement();
    int[] out = new int[data.getTotalNumComponents()];
    Arrays.setAll(out, i -> integer(data, i / width, i % width));
    return out;
  }

  // Many primitives may share one accessor, so a small file can still ask for much.
  private AccessorModel open(int index) {
    AccessorModel accessor = GltfFile.at(accessors, index, "accessor");
    read += accessor.getCount();
    if (read > GltfFile.MAX_ELEMENTS) {
      throw RenderError.RENDER_LIMIT.exception(
          "Its primitives use more than " + GltfFile.MAX_ELEMENTS + " elements. Split the model.");
    }
    return accessor;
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
