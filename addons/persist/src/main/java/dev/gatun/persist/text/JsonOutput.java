package dev.gatun.persist.text;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import dev.gatun.internal.state.object.Tree;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the nodes of a {@link Tree} as strict JSON, with a line for each of the outer ones. */
final class JsonOutput {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  private JsonOutput() {}

  /** Returns a generator that puts each entry on its own line, down to the given depth. */
  static JsonGenerator open(OutputStream out, int brokenDepth) throws IOException {
    return FACTORY.createGenerator(out).setPrettyPrinter(new Lines(brokenDepth));
  }

  static String toText(@Nullable Object node) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      write(json, node);
    }
    return text.toString();
  }

  /** NaN and the infinities become text, and bytes Base64. */
  static void write(JsonGenerator json, @Nullable Object node) throws IOException {
    switch (node) {
      case null -> json.writeNull();
      case Boolean flag -> json.writeBoolean(flag);
      case Float number -> json.writeNumber(number);
      case Double number -> json.writeNumber(number);
      case Number whole -> json.writeNumber(whole.toString());
      case Character unit -> json.writeNumber((int) unit);
      case String text -> json.writeString(text);
      case byte[] bytes -> json.writeBinary(bytes);
      case Map<?, ?> map -> {
        json.writeStartObject();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          json.writeFieldName(entry.getKey().toString());
          write(json, entry.getValue());
        }
        json.writeEndObject();
      }
      default -> {
        json.writeStartArray();
        for (Object element : requireNonNull(Tree.elementsOf(node))) {
          write(json, element);
        }
        json.writeEndArray();
      }
    }
  }

  @SuppressWarnings("serial") // It is never serialized.
  private static final class Lines extends MinimalPrettyPrinter {
    private final int brokenDepth;

    Lines(int brokenDepth) {
      this.brokenDepth = brokenDepth;
    }

    @Override
    public void beforeObjectEntries(JsonGenerator json) throws IOException {
      space(json, "", 0);
    }

    @Override
    public void beforeArrayValues(JsonGenerator json) throws IOException {
      space(json, "", 0);
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
      json.writeRaw(',');
      space(json, " ", 0);
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
      writeObjectEntrySeparator(json);
    }

    @Override
    public void writeEndObject(JsonGenerator json, int entries) throws IOException {
      end(json, entries, '}');
    }

    @Override
    public void writeEndArray(JsonGenerator json, int values) throws IOException {
      end(json, values, ']');
    }

    private void end(JsonGenerator json, int entries, char bracket) throws IOException {
      if (entries > 0) {
        space(json, "", 1);
      }
      json.writeRaw(bracket);
    }

    private void space(JsonGenerator json, String inline, int outdent) throws IOException {
      int depth = json.getOutputContext().getNestingDepth();
      json.writeRaw(depth > brokenDepth ? inline : "\n" + "  ".repeat(depth - outdent));
    }
  }
}
