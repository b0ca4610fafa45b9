package dev.gatun.codegen.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.ComponentType;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One file is compiled again, and the generated code that depends on it is not. */
class StaleCodeTest extends Builds {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          record Part(int a, int b) {}                | record Part(int b, int a) {}                | part.b
          record Part(int a) {}                       | record Part(int a, int b) {}                | part.b
          record Part(int a, int b) {}                | record Part(int a) {}                       | part.b
          record Part(int a) {}                       | record Part(float a) {}                     | part.a
          record Part(long a) {}                      | record Part(@EntityId long a) {}            | part.a
          record Part(@Length(2) int[] a) {}          | record Part(@Length(3) int[] a) {}          | part.a
          record Part(@Capacity(2) String a) {}       | record Part(@Capacity(3) String a) {}       | part.a
          record Part(org.joml.Vector3f a) {}         | record Part(org.joml.Vector4f a) {}         | part.a.w
          record Part(int a) {}                       | record Part(Part a) {}                      | game.Part
          enum Part { A, B }                          | enum Part { A, C }                          | part
          enum Part { A, B }                          | enum Part { A, B, C }                       | part
          """)
  void aChangedRecordOrEnumIsRefused(String before, String after, String culprit) throws Exception {
    Path classes =
        javac("classes")
            .build(source("game", before), source("game", "@Component record Whole(Part part) {}"));
    assertThat(names(discover(classes))).containsExactly("game.Whole");
    javac("classes").build(source("game", after));

    Class<?> whole = loader(classes).loadClass("game.Whole");
    assertThatThrownBy(() -> ComponentType.of(whole))
        .hasMessageContainingAll("E202", culprit + " has changed", "Compile Whole again");
  }

  @Test
  void aChangedNestedArchetypeIsRefused() throws IOException {
    Path classes =
        javac("classes")
            .build(
                source("game", "@Component record Mass() {}"),
                source("game", "@Archetype record Body(Mass mass) {}"),
                source("game", "@Archetype record Unit(Body body) {}"));
    javac("classes").build(source("game", "@Archetype record Body(Optional<Mass> mass) {}"));

    assertThatThrownBy(() -> discover(classes))
        .hasMessageContainingAll("E202", "game.Unit", "list of components");
  }

  @Test
  void aStorageThatChangedWithoutTheProcessorIsRefused() throws IOException {
    Path classes = javac("classes").build(source("game", "@Component record Mass(int g) {}"));
    javac("classes")
        .withoutProcessor()
        .build(source("game", "@Component(storage = Storage.SPARSE) record Mass(int g) {}"));

    assertThatThrownBy(() -> discover(classes)).hasMessageContainingAll("E202", "storage");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "@Once static void a(World world) {}",
        "@Once static void a() {} @Once static void b() {}"
      })
  void systemsThatChangedWithoutTheProcessorAreRefused(String methods) throws IOException {
    Path classes =
        javac("classes").build(source("game", "class Rules { @Once static void a() {} }"));
    javac("classes").withoutProcessor().build(source("game", "class Rules { " + methods + " }"));

    assertThatThrownBy(() -> discover(classes)).hasMessageContainingAll("E202", "game.Rules");
  }
}
