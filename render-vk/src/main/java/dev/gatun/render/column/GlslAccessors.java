package dev.gatun.render.column;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.render.error.RenderError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Generates the GLSL functions through which a user's shader reads components. */
final class GlslAccessors {
  private final StringBuilder source = new StringBuilder();
  private final Map<String, String> origins = new HashMap<>();

  /** Adds a type whose fields are the entry's columns from {@code firstColumn} on. */
  void add(ComponentType<?> type, int firstColumn) {
    String owner = type.shortName();
    String has = declare("has_" + owner, type.name());
    source.append(
        String.format(Locale.ROOT, "bool %s() { return hasColumn(%su); }\n", has, firstColumn));
    List<Field> fields = type.layout().fields();
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      String name = declare(owner + "_" + field.name(), type.name() + "." + field.name());
      addField(name, has, field, firstColumn + i, FieldFormats.strideOf(type, field));
      boolean real = field.type() == FieldType.FLOAT || field.type() == FieldType.DOUBLE;
      String group = field.name().substring(0, field.name().lastIndexOf('.') + 1);
      groups
          .computeIfAbsent(group, _ -> new ArrayList<>())
          .add(real && field.length() == 1 ? name + "()" : "");
    }
    groups.forEach((group, calls) -> {
      int count = calls.size();
      if (count >= 2 && count <= 4 && !calls.contains("")) {
        String name = declare("get_" + owner + "_" + group, type.name() + "." + group);
        source.append(
            "vec"
                + count
                + " "
                + name
                + "() { return vec"
                + count
                + "("
                + String.join(", ", calls)
                + "); }\n");
      }
    });
  }

  private void addField(String name, String has, Field field, int column, int stride) {
    String address = "addressOf(" + column + "u, " + stride + "u)";
    if (field.length() > 1) {
      // Clamped, as the index may come from a component's value.
      address +=
          " + uint(clamp(i, 0, " + (field.length() - 1) + ")) * " + field.type().byteSize() + "u";
    }
    String arguments = "(" + FieldFormats.formatOf(field.type()) + "u, " + address + ")";
    String type =
        switch (field.type()) {
          case FLOAT, DOUBLE -> "float";
          case BOOLEAN -> "bool";
          case UNSIGNED_INT -> "uint";
          case LONG, UNSIGNED_LONG, ENTITY -> "uvec2";
          default -> "int";
        };
    String load =
        switch (type) {
          case "float" -> "loadFloat" + arguments;
          case "uvec2" -> "loadPair(" + address + ")";
          default -> type + "(loadInt" + arguments + ")";
        };
    source.append(
        "%s %s(%s) { if (!%s()) return %s(0); return %s; }\n"
            .formatted(type, name, field.length() > 1 ? "int i" : "", has, type, load));
  }

  /** Makes an identifier of any name, so that no name can be taken for code. */
  private String declare(String raw, String origin) {
    String name =
        raw.replaceAll("[^A-Za-z0-9]+", "_")
            .replaceAll("_$", "")
            .replaceAll("^(?=\\d|gl_|GL_|$)", "c_");
    String earlier = origins.put(name, origin);
    if (earlier != null) {
      throw RenderError.BAD_LAYER.exception(
          "%s and %s would both be %s in GLSL. Rename one, or read them in different layers."
              .formatted(earlier, origin, name));
    }
    return name;
  }

  String source() {
    return source.toString();
  }
}
