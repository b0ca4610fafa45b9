package dev.gatun.memory.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PagedLongsTest {
  @Test
  void keepsItsValuesAndWastesLittleAsItGrows() {
    Budget budget = new Budget(Long.MAX_VALUE);
    int count = 3_000_000;
    try (PagedLongs longs = new PagedLongs(budget, "a test")) {
      for (int done = 0; done < count; done += 10_000) {
        longs.reserve(done + 10_000);
        longs.countUp(done, 7L + done, 10_000);
        assertThat(budget.held()).isLessThan(8L * (done + 10_000) * 33 / 32 + (600 << 10));
      }
      assertThat(IntStream.range(0, count).filter(i -> longs.get(i) != 7L + i)).isEmpty();
    }
    assertThat(budget.held()).isZero();
  }

  @Test
  void aRefusalChangesNothing() {
    // Enough for the later page, but not for the first to fill up too.
    Budget budget = new Budget(800 << 10);
    try (PagedLongs longs = new PagedLongs(budget, "a test")) {
      longs.reserve(10);
      longs.set(9, 42);
      long held = budget.held();

      assertThatThrownBy(() -> longs.reserve(70_000)).hasMessageStartingWith("E101");
      assertThat(budget.held()).isEqualTo(held);
      assertThat(longs.get(9)).isEqualTo(42);
    }
  }

  @Test
  void adoptsAnotherArray() {
    Budget budget = new Budget(Long.MAX_VALUE);
    try (PagedLongs longs = new PagedLongs(budget, "one")) {
      try (PagedLongs other = new PagedLongs(budget, "other")) {
        longs.reserve(100_000);
        other.reserve(200_000);
        other.set(199_999, 5);
        longs.adopt(other);
      }
      assertThat(longs.get(199_999)).isEqualTo(5);
    }
    assertThat(budget.held()).isZero();
  }
}
