package dev.gatun.codegen.field;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.gatun.memory.FieldType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.lang.model.element.TypeElement;

/** JOML's vectors, quaternions and matrices, known by name so that JOML stays optional. */
final class Joml {
  private static final Pattern NAME =
      Pattern.compile(
          "org\\.joml\\.(?<mutable>(?:Vector(?<size>[234])|Quaternion"
              + "|Matrix(?<columns>[234])(?:x(?<rows>[23]))?)(?<number>[fdi]))c?");

  private Joml() {}

  static Optional<Shape> shapeOf(TypeElement type) {
    Matcher name = NAME.matcher(type.getQualifiedName());
    if (!name.matches()) {
      return Optional.empty();
    }
    Shape number =
        switch (name.group("number")) {
          case "f" -> new Shape.Scalar(TypeName.FLOAT, FieldType.FLOAT, List.of());
          case "d" -> new Shape.Scalar(TypeName.DOUBLE, FieldType.DOUBLE, List.of());
          default -> new Shape.Scalar(TypeName.INT, FieldType.INT, List.of());
        };
    return Optional.of(
        Shape.Struct.of(
            ClassName.get(type),
            ClassName.get("org.joml", name.group("mutable")),
            ClassName.get("org.joml", name.group("mutable") + "c"),
            memberNames(name).stream().map(member -> new Shape.Member(member, number)).toList()));
  }

  /** Matrices are column-major, as in JOML's constructors and in GLSL. */
  private static List<String> memberNames(Matcher name) {
    if (name.group("columns") == null) {
      int size = Integer.parseInt(Objects.requireNonNullElse(name.group("size"), "4"));
      return List.of("x", "y", "z", "w").subList(0, size);
    }
    int columns = Integer.parseInt(name.group("columns"));
    int rows = name.group("rows") == null ? columns : Integer.parseInt(name.group("rows"));
    return IntStream.range(0, columns * rows).mapToObj(i -> "m" + (i / rows) + (i % rows)).toList();
  }
}
