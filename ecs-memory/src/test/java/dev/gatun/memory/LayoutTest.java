package dev.gatun.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayoutTest {
  @Test
  void placesFieldsAsACCompilerDoes() {
    Layout inner = Layout.builder().add("d", FieldType.DOUBLE).add("b", FieldType.BYTE).build();
    Layout outer =
        Layout.builder()
            .add("flag", FieldType.BOOLEAN)
            .nestedArray("in", inner, 2)
            .add("s", FieldType.SHORT)
            .string("t", 3)
            .build();

    assertThat(inner.byteSize()).isEqualTo(16);
    assertThat(outer.fields())
        .extracting(Field::name)
        .containsExactly("flag", "in[0].d", "in[0].b", "in[1].d", "in[1].b", "s", "t");
    assertThat(outer.fields()).extracting(Field::offset).containsExactly(0, 8, 16, 24, 32, 40, 42);
    assertThat(outer.byteSize()).isEqualTo(48);
    assertThat(outer.alignment()).isEqualTo(8);
  }

  @Test
  void fingerprintsDifferWithNamesTypesAndConstants() {
    Stream<Layout.Builder> builders =
        Stream.of(
            Layout.builder().add("a", FieldType.INT),
            Layout.builder().add("b", FieldType.INT),
            Layout.builder().add("a", FieldType.FLOAT),
            Layout.builder().array("a", FieldType.INT, 2),
            Layout.builder().enumeration("a", List.of("X", "Y")),
            Layout.builder().enumeration("a", List.of("Y", "X")));
    assertThat(builders.map(builder -> builder.build().fingerprint())).doesNotHaveDuplicates();
  }

  @Test
  void refusesFaultyStructs() {
    Field first = new Field("a", FieldType.LONG, 1, 0, List.of());
    Field inside = new Field("b", FieldType.INT, 1, 4, List.of());
    assertThatThrownBy(() -> Layout.of(8, 8, List.of(first, inside)))
        .hasMessageContaining("E104: Field b starts at byte 4, inside");
    assertThatThrownBy(() -> Layout.of(4, 4, List.of(first)))
        .hasMessageContaining("E104: Field a ends at byte 8");
    assertThatThrownBy(() -> Layout.of(12, 8, List.of(first)))
        .hasMessageContaining("E104: Size 12");
    assertThatThrownBy(() -> new Field("c", FieldType.INT, 1, 2, List.of()))
        .hasMessageContaining("Align it to 4");
    assertThatThrownBy(
            () -> Layout.builder().add("a", FieldType.INT).add("a", FieldType.INT).build())
        .hasMessageContaining("Two fields are named a");
    assertThatThrownBy(() -> Layout.of(8, 8, List.of(first)).indexOf("z"))
        .hasMessage("E106: There is no field z. Use one of [a].");
  }

  @Test
  void takesUpToTheLimitsAndNoMore() {
    Layout one = Layout.builder().add("a", FieldType.BYTE).build();
    assertThat(Layout.builder().string("t", Limits.COMPONENT_BYTES).build().byteSize())
        .isEqualTo(Limits.COMPONENT_BYTES);
    assertThat(Layout.builder().nestedArray("n", one, Limits.COMPONENT_FIELDS).build().fields())
        .hasSize(Limits.COMPONENT_FIELDS);
    assertThatThrownBy(() -> Layout.builder().string("t", Limits.COMPONENT_BYTES + 1))
        .hasMessageStartingWith("E105");
    assertThatThrownBy(() -> Layout.builder().array("t", FieldType.LONG, Integer.MAX_VALUE))
        .hasMessageStartingWith("E105");
    assertThatThrownBy(() -> Layout.builder().nestedArray("n", one, Integer.MAX_VALUE))
        .hasMessageStartingWith("E105");
  }
}
