package dev.gatun.codegen.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.Field;
import dev.gatun.registry.Registry;
import dev.gatun.world.World;
import java.lang.reflect.Constructor;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JomlTest extends Builds {
  private static final List<String> TYPES =
      Stream.concat(
              Stream.of("Vector2i", "Vector3i", "Vector4i"),
              Stream.of(
                      "Vector2",
                      "Vector3",
                      "Vector4",
                      "Quaternion",
                      "Matrix2",
                      "Matrix3",
                      "Matrix4",
                      "Matrix3x2",
                      "Matrix4x3")
                  .flatMap(name -> Stream.of(name + "f", name + "d")))
          .toList();

  /** JOML's own getters say what each named field must hold. */
  @Test
  void everyTypeAndItsInterfaceKeepsEachElementUnderItsName() throws Exception {
    String declarations =
        TYPES.stream()
            .map("@Component public record Has%s(org.joml.%1$s a, org.joml.%1$sc b) {}"::formatted)
            .collect(Collectors.joining());
    Registry registry =
        discover(
            javac("classes")
                .build(source("game", "public interface All { " + declarations + " }")));

    try (World world = World.create()) {
      for (String name : TYPES) {
        ComponentType<?> type = registry.component("Has" + name);
        Object joml = numbered(Class.forName("org.joml." + name));
        Object value = type.valueClass().getConstructors()[0].newInstance(joml, joml);
        long entity = world.spawn(value);

        assertThat(world.get(entity, type)).isEqualTo(value);
        for (Field field : type.layout().fields()) {
          Number expected =
              (Number) joml.getClass().getMethod(field.name().substring(2)).invoke(joml);
          assertThat(((Number) world.getStruct(entity, type).get(field.name())).doubleValue())
              .as(name + " " + field.name())
              .isEqualTo(expected.doubleValue());
        }
      }
    }
  }

  private static Object numbered(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> widest =
        Stream.of(type.getConstructors())
            .filter(constructor ->
                Stream.of(constructor.getParameterTypes()).allMatch(Class::isPrimitive))
            .max(Comparator.comparingInt(Constructor::getParameterCount))
            .orElseThrow();
    return widest.newInstance(
        IntStream.rangeClosed(1, widest.getParameterCount()).boxed().toArray());
  }
}
