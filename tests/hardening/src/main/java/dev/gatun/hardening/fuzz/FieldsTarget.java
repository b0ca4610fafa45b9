package dev.gatun.hardening.fuzz;

import static dev.gatun.hardening.fuzz.Target.check;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.ctext.FieldParser;
import dev.gatun.embed.internal.ctext.StructWriter;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Layout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** C field text gives a layout, whose own declaration puts every field in the same place. */
final class FieldsTarget implements Target {
  private static final Map<String, Layout> EARLIER =
      Map.of("Vec", FieldParser.parse("Vec", "float x, y;", _ -> null), "Tag", Layout.EMPTY);

  @Override
  public Optional<String> feed(byte[] input, Path folder) {
    Layout layout;
    try {
      layout = FieldParser.parse("Fuzzed", new String(input, StandardCharsets.UTF_8), EARLIER::get);
    } catch (GatunException e) {
      check(e.code().equals(EmbedError.BAD_FIELD_TEXT), "The refusal has no line: " + e);
      return Optional.of(String.valueOf(e.getMessage()));
    }
    Layout again = FieldParser.parse("Written", StructWriter.declaration(layout), _ -> null);
    check(again.byteSize() == layout.byteSize(), "The declaration has another size");
    check(places(again).equals(places(layout)), "The declaration moves a field");
    return Optional.empty();
  }

  private static List<List<Integer>> places(Layout layout) {
    return layout.fields().stream()
        .map(field -> List.of(field.offset(), field.byteSize()))
        .toList();
  }
}
