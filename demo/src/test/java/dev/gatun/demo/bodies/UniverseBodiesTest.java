package dev.gatun.demo.bodies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.gatun.demo.scene.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class UniverseBodiesTest {
  private static final String CLEAN =
      """
      2
      2.5E3
      1.0 2.0 3.0 4.0 5.000E10 255 128 0
      -1.125 0 0 7 8 0 0 255
      """;

  @TempDir Path folder;

  static Stream<String> asPeopleSaveThem() {
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN.replace("\n", " \r\n\r\n"),
        CLEAN.replace(' ', '\t').replace('.', ','),
        CLEAN.replace(' ', ';').replace('.', ','),
        CLEAN.replace(' ', ',').replaceFirst("\n", ",,,,,,,\n"),
        CLEAN.replace(" ", ", "),
        "Two stars\n" + CLEAN.replaceFirst("\n", " # bodies\n") + "Made in 2020.\n");
  }

  @ParameterizedTest
  @MethodSource
  void asPeopleSaveThem(String text) throws IOException {
    BodyFile file = read(text);
    assertThat(file.format()).isEqualTo(BodyFile.Format.UNIVERSE);
    assertThat(file.radius()).hasValue(2500);
    assertThat(file.bodies())
        .extracting(Body::x, Body::y, Body::vx, Body::vy, Body::mass, Body::colour)
        .containsExactly(
            tuple(1.0, 2.0, 3.0, 4.0, 5e10, OptionalInt.of(0xFF8000)),
            tuple(-1.125, 0.0, 0.0, 7.0, 8.0, OptionalInt.of(0x0000FF)));
  }

  @Test
  void aNameMayStandInPlaceOfTheColour() throws IOException {
    assertThat(read("1\n10\n1 2 3 4 5 earth.gif").bodies())
        .containsExactly(new Body(3, "earth.gif", 1, 2, 0, 3, 4, 0, 5, OptionalInt.empty()));
  }

  static Stream<Arguments> namesTheLineAndTheCause() {
    return Stream.of(
        Arguments.of(CLEAN.replaceFirst("2", "3"), "line 1: the count is 3, but 2 bodies follow"),
        Arguments.of(CLEAN.replaceFirst("2", "1"), "line 4: one body more than the 1"),
        Arguments.of(CLEAN.replaceFirst("2", "0"), "line 1: the count is 0"),
        Arguments.of(CLEAN.replaceFirst("2", "99999999999"), "line 1: more than 250000 bodies"),
        Arguments.of(CLEAN.replace("2.5E3\n", ""), "line 2: the radius of the scene should"),
        Arguments.of(CLEAN.replace("2.5E3", "-1"), "line 2: the radius is -1.0"),
        Arguments.of(CLEAN.replace("3.0 ", ""), "line 3: the row has 7 values"),
        Arguments.of(CLEAN.replace(" 0 0 255", ""), "line 4: the row has 5 values, but line 3"),
        Arguments.of(CLEAN.replace("4.0", "4.O"), "line 3: vy is \"4.O\", which is not a number"),
        Arguments.of(CLEAN.replace("128", "256"), "line 3: the colour channel \"256\""));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource
  void namesTheLineAndTheCause(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  private BodyFile read(String text) throws IOException {
    return BodyFile.read(Files.writeString(folder.resolve("universe.txt"), text));
  }
}
