package dev.gatun.demo.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MeasuringTest {
  @Test
  void theMedianIgnoresAnOutlierAndTheMaximumKeepsIt() {
    Samples samples = new Samples();
    LongStream.of(900, 3, 1, 2, 4).forEach(samples::add);
    assertThat(samples.median()).isEqualTo(3);
    assertThat(samples.max()).isEqualTo(900);
  }

  @Test
  void theMedianOfALongRunCoversAllOfIt() {
    Samples samples = new Samples();
    LongStream.range(0, 1_000_000).forEach(samples::add);
    assertThat(samples.median()).isBetween(499_950L, 500_050L);
    assertThat(samples.max()).isEqualTo(999_999);
  }

  @Test
  void progressShowsAfterASecondAndErasesItself() {
    StringWriter terminal = new StringWriter();
    AtomicLong nanos = new AtomicLong();
    String line = "[######..................] frame 1,000 of 4,000, 1:30 left";
    try (Progress progress = new Progress(new PrintWriter(terminal), true, nanos::get)) {
      nanos.set(900_000_000);
      progress.update(30, 4_000);
      assertThat(terminal.toString()).isEmpty();
      nanos.set(30_000_000_000L);
      progress.update(1_000, 4_000);
      progress.update(1_001, 4_000);
    }
    assertThat(terminal).hasToString("\r" + line + "\r\r" + " ".repeat(line.length()) + "\r");
  }
}
