package dev.gatun.persist.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.gatun.error.GatunException;
import dev.gatun.internal.state.object.Tree;
import dev.gatun.persist.error.FileError;
import dev.gatun.persist.io.FileFaults;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads JSON as people write it, into the nodes of a {@link Tree}. */
final class JsonInput {
  static final int MAX_BYTES = 256 << 20;

  private static final int MAX_LEVELS = Tree.MAX_DEPTH + 10;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
          .enable(JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
          .enable(JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_LEVELS)
                  .maxStringLength(MAX_BYTES)
                  .build())
          .build();

  private JsonInput() {}

  static JsonObject read(Path file) {
    try (InputStream bytes = Files.newInputStream(FileFaults.checkRegular(file))) {
      checkSize(file, Files.size(file));
      try (JsonParser parser = FACTORY.createParser(bytes)) {
        return readDocument(file, parser);
      }
    } catch (CharConversionException e) {
      throw fault(file, 1, "The file is not text. Save it as UTF-8.");
    } catch (IOException e) {
      throw FileFaults.cannotRead(file, e);
    }
  }

  static void checkSize(Path file, long bytes) {
    if (bytes > MAX_BYTES) {
      throw FileError.SCENE_TOO_LARGE.exception(
          "The scene %s is past the limit of %s MiB. Split it, or use a binary save."
              .formatted(file, MAX_BYTES >> 20));
    }
  }

  static GatunException fault(Path file, int line, String message) {
    return FileError.BAD_SCENE.exception("%s:%s: %s".formatted(file, line, message));
  }

  private static JsonObject readDocument(Path file, JsonParser parser) throws IOException {
    try {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw fault(
            file, lineOf(parser), "A scene is a JSON object. Write it as {\"entities\": [...]}.");
      }
      JsonObject root = readObject(parser);
      if (parser.nextToken() != null) {
        throw fault(
            file,
            lineOf(parser),
            "Text follows the scene's last brace. Remove it, or check the braces.");
      }
      return root;
    } catch (StreamConstraintsException e) {
      throw fault(
          file,
          lineOf(parser),
          parser.getParsingContext().getNestingDepth() > MAX_LEVELS
              ? "Objects and lists are nested past the limit of %s. Use \"parent\" in place of \"children\"."
                  .formatted(MAX_LEVELS)
              : "A number or a key is too long: %s. Shorten it."
                  .formatted(String.valueOf(e.getOriginalMessage()).replaceAll(", from `.*`", "")));
    } catch (JsonProcessingException e) {
      JsonLocation at = Objects.requireNonNullElse(e.getLocation(), parser.currentLocation());
      String reason = String.valueOf(e.getOriginalMessage()).replaceAll("Source: [^;]*; ", "");
      String remedy = reason.contains("UTF-8") ? "Save the file as UTF-8." : "Correct the JSON.";
      throw fault(
          file, at.getLineNr(), "%s, at column %s. %s".formatted(reason, at.getColumnNr(), remedy));
    } catch (NumberFormatException e) {
      throw fault(file, lineOf(parser), "A number's exponent is out of range. Correct it.");
    }
  }

  private static JsonObject readObject(JsonParser parser) throws IOException {
    JsonObject object = new JsonObject(lineOf(parser));
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      int line = lineOf(parser);
      parser.nextToken();
      object.add(key, line, readValue(parser));
    }
    return object;
  }

  private static @Nullable Object readValue(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> readObject(parser);
      case START_ARRAY -> {
        List<@Nullable Object> list = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          list.add(readValue(parser));
        }
        yield list;
      }
      case VALUE_STRING -> parser.getText();
      case VALUE_TRUE, VALUE_FALSE -> Boolean.valueOf(parser.getBooleanValue());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(parser);
      default -> null;
    };
  }

  /** Decimals stay exact, so that a float is rounded only once. They cannot hold -0.0 or NaN. */
  private static Number readNumber(JsonParser parser) throws IOException {
    if (parser.isNaN()) {
      return parser.getDoubleValue();
    }
    BigDecimal exact = new BigDecimal(parser.getText());
    return exact.signum() == 0 && parser.getText().startsWith("-") ? Double.valueOf(-0.0) : exact;
  }

  private static int lineOf(JsonParser parser) {
    return Math.max(1, parser.currentTokenLocation().getLineNr());
  }
}
