package dev.gatun.hardening.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gatun.hardening.fuzz.Targets.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Feeds the inputs that are checked in to their targets, without Jazzer. */
class ReplayTest {
  private static final Path INPUTS = Path.of("inputs");

  /** Every so many of the odd values are tried. {@code -Dgatun.sweep=1} tries them all. */
  private static final int STEP = Integer.getInteger("gatun.sweep", 3);

  /** A part of the message, for each input that must be refused. All others must be accepted. */
  private static final Map<String, String> REFUSALS =
      Map.of("tag-as-member.txt", "column 17: \"Tag\" has no fields");

  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private final Logger root = Logger.getLogger("");
  private final Level usual = root.getLevel();
  @TempDir Path folder;

  @BeforeEach
  void hideLoggedLosses() {
    root.setLevel(Level.OFF);
  }

  @AfterEach
  void showLogs() {
    root.setLevel(usual);
  }

  static List<Path> inputs() throws IOException {
    try (Stream<Path> files = Files.walk(INPUTS)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("inputs")
  void eachInputIsAcceptedOrRefusedForItsReason(Path file) throws IOException {
    Optional<String> refusal = targetOf(file).feed(Files.readAllBytes(file), folder);
    String reason = REFUSALS.get(file.getFileName().toString());
    if (reason == null) {
      assertThat(refusal).isEmpty();
    } else {
      assertThat(refusal).get().asString().contains(reason);
    }
  }

  /** A fuzzer that changes bytes seldom gets as far as a wrong value in sound JSON. */
  @ParameterizedTest
  @ValueSource(strings = {"gltf/triangle.gltf", "scene/everything.json"})
  void anyValueCanBeReplacedByAnOddOne(String name) throws IOException {
    Path file = INPUTS.resolve(name);
    JsonNode sound = JSON.readTree(file.toFile());
    JsonNode odd = JSON.readTree("[null, -1, 0, 99, 2147483647, 1e300, \"\", [], [null], {}]");
    List<JsonPointer> places = new ArrayList<>();
    collect(sound, JsonPointer.empty(), places);
    List<String> refusals = new ArrayList<>();
    int cases = places.size() * odd.size();
    for (int i = 0; i < cases; i += STEP) {
      JsonPointer place = places.get(i / odd.size());
      JsonNode value = odd.get(i % odd.size());
      byte[] changed = JSON.writeValueAsBytes(replaced(sound, place, value));
      assertThatCode(() -> targetOf(file).feed(changed, folder).ifPresent(refusals::add))
          .as("%s at %s", value, place)
          .doesNotThrowAnyException();
    }
    assertThat(refusals)
        .hasSizeBetween(cases / STEP / 4, cases / STEP - 1)
        .noneMatch(message -> message.matches("(?s).*(java\\.|javagl|Exception|Source:).*"));
  }

  private static Target targetOf(Path file) {
    return Targets.ALL.get(file.getParent().getFileName().toString());
  }

  private static void collect(JsonNode node, JsonPointer at, List<JsonPointer> places) {
    if (!at.matches()) {
      places.add(at);
    }
    node.forEachEntry((key, value) -> collect(value, at.appendProperty(key), places));
    for (int i = 0; node.isArray() && i < Math.min(node.size(), 5); i++) {
      collect(node.get(i), at.appendIndex(i), places);
    }
  }

  private static JsonNode replaced(JsonNode document, JsonPointer place, JsonNode value) {
    JsonNode copy = document.deepCopy();
    JsonNode parent = copy.at(place.head());
    if (parent instanceof ArrayNode array) {
      array.set(place.last().getMatchingIndex(), value);
    } else {
      ((ObjectNode) parent).set(place.last().getMatchingProperty(), value);
    }
    return copy;
  }
}
