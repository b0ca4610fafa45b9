package dev.gatun.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class QuotationsTest {
  private static final List<Example> COUNTING =
      List.of(
          new Example(
              Path.of("Counting.java"),
              """
              class Counting {
                one();
                two();

                three();
              }
              /* Output:
               * 1
               * 2
               */
              """));

  @Test
  void theManualQuotesExamplesAsTheyAre() throws IOException {
    List<Example> examples = Example.all();
    List<String> faults = new ArrayList<>();
    for (Path page : Manual.pages()) {
      Quotations.faults(Example.read(page), examples)
          .forEach(fault -> faults.add(page + ": " + fault));
    }
    assertThat(faults).isEmpty();
  }

  @Test
  void acceptsWholeLinesWithMarkedGaps() {
    assertThat(faults("example: Counting", "two();\nthree();")).isEmpty();
    assertThat(faults("example: Counting", "one();\n// ...\nthree();")).isEmpty();
    assertThat(faults("output: Counting", "1\n2")).isEmpty();
  }

  @Test
  void reportsEveryOtherBlock() {
    assertThat(faults("example: Counting", "one();\nthree();")).hasSize(1);
    assertThat(faults("example: Counting", "three();\n// ...\none();")).hasSize(1);
    assertThat(faults("example: Counting", "one(1);")).hasSize(1);
    assertThat(faults("example: Counting", "")).hasSize(1);
    assertThat(faults("example: Gone", "one();")).hasSize(1);
    assertThat(faults("output: Counting", "1")).hasSize(1);
    assertThat(Quotations.faults("<!-- example: Counting -->\nProse.", COUNTING)).hasSize(1);
    assertThat(Quotations.faults("Prose.\n```java\none();\n```\n", COUNTING)).hasSize(1);
    assertThat(faults("file: LICENSE", "one();")).hasSize(1);
    assertThat(faults("file: Gone", "one();")).hasSize(1);
  }

  private static List<String> faults(String mark, String block) {
    return Quotations.faults("<!-- " + mark + " -->\n```java\n" + block + "\n```\n", COUNTING);
  }
}
