package dev.gatun.render.gltf;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.model.Optionals;
import de.javagl.jgltf.model.io.Buffers;
import de.javagl.jgltf.model.io.JacksonUtils;
import de.javagl.jgltf.model.io.JsonError;
import dev.gatun.render.error.RenderError;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses a file's JSON. It forgives the slips that exporters make, and names any other fault. */
final class GltfJson {
  private static final List<String> EXTENSIONS =
      List.of(
          "KHR_materials_emissive_strength",
          "KHR_materials_unlit",
          "KHR_mesh_quantization",
          "KHR_texture_transform");

  /** The properties whose numbers may not exceed 1 in size, as rounding often makes them do. */
  private static final Set<String> FRACTIONS =
      Set.of("rotation", "baseColorFactor", "emissiveFactor", "metallicFactor", "roughnessFactor");

  private static final double ROUNDING = 1e-4;

  private GltfJson() {}

  static GlTF parse(ByteBuffer text) throws IOException {
    // JglTF's own reader only logs invalid values, and then goes on without them.
    List<JsonError> errors = new ArrayList<>();
    ObjectMapper mapper = JacksonUtils.createObjectMapper(errors::add);
    JsonNode tree = mapper.readTree(Buffers.createByteBufferInputStream(text));
    if (!tree.path("asset").path("version").asText().startsWith("2.")) {
      throw new IOException("its asset.version is not 2.x");
    }
    GlTF json = mapper.treeToValue(tidy(tree, false), GlTF.class);
    for (String extension : Optionals.of(json.getExtensionsRequired())) {
      if (!EXTENSIONS.contains(extension)) {
        throw RenderError.UNSUPPORTED_EXTENSION.exception(
            "It requires the extension %s. Export it without that; supported are %s."
                .formatted(extension, String.join(", ", EXTENSIONS)));
      }
    }
    for (JsonError error : errors) {
      // JglTF also reports properties that it does not know, which readers must ignore.
      if (error.getThrowable() != null) {
        throw new IOException(describe(error));
      }
    }
    return json;
  }

  /** Drops properties that are null or an empty list, and takes the rounding off fractions. */
  private static JsonNode tidy(JsonNode node, boolean isFraction) {
    if (node instanceof ObjectNode object) {
      object.removeIf(value -> value.isNull() || (value.isArray() && value.isEmpty()));
      for (Map.Entry<String, JsonNode> property : object.properties()) {
        String name = property.getKey();
        // An extension's "rotation" is an angle.
        if (!name.equals("extensions")) {
          property.setValue(tidy(property.getValue(), FRACTIONS.contains(name)));
        }
      }
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, tidy(array.get(i), isFraction));
      }
    } else if (isFraction
        && Math.abs(node.doubleValue()) > 1
        && Math.abs(node.doubleValue()) < 1 + ROUNDING) {
      return new DoubleNode(Math.signum(node.doubleValue()));
    }
    return node;
  }

  /** Jackson's own messages speak of Java's classes; JglTF's give the range that was passed. */
  private static String describe(JsonError error) {
    String place = placeOf(error.getJsonPath());
    Throwable cause = error.getThrowable();
    while (cause instanceof JsonProcessingException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause instanceof IllegalArgumentException
        ? "%s is out of range (%s)".formatted(place, cause.getMessage())
        : place + " has the wrong kind of value";
  }

  /** Takes a path in which the root and each element of a list are steps without a name. */
  private static String placeOf(List<String> path) {
    StringBuilder place = new StringBuilder();
    for (int i = 1; i < path.size(); i++) {
      if (!path.get(i).isEmpty()) {
        place.append(place.isEmpty() ? "" : path.get(i - 1).isEmpty() ? "[]." : ".");
        place.append(path.get(i));
      }
    }
    return place.toString();
  }
}
