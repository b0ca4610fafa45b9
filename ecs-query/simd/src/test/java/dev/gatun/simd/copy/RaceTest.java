package dev.gatun.simd.copy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.source.RowLoop;
import org.junit.jupiter.api.Test;

/** The loops only move a clock, by a cost for each row. */
class RaceTest {
  private static final int ROWS = 5000;

  private final long[] costs = {10, 10};
  private final long[] rowsRun = new long[2];
  private long now;
  private int nextRow;
  private final Race race = new Race(loop(0), loop(1), () -> now);

  @Test
  void theLeadChangesOnlyForAClearGainAndCanChangeBack() throws Exception {
    costs[0] = 21;
    costs[1] = 20;
    run(3 * Race.FIRST_INTERVAL);
    assertThat(race.secondLeads()).isFalse();

    costs[1] = 15;
    run(8 * Race.FIRST_INTERVAL);
    assertThat(race.secondLeads()).isTrue();

    costs[0] = 10;
    run(16 * Race.FIRST_INTERVAL);
    assertThat(race.secondLeads()).isFalse();
  }

  @Test
  void aLoopThatIsSlowUntilItHasHadPracticeStillWins() throws Exception {
    costs[1] = 1000;
    while (rowsRun[1] < 100_000) {
      run(ROWS);
    }
    assertThat(rowsRun[1]).isLessThan(rowsRun[0] / 50);
    costs[1] = 5;
    run(2 * Race.HEATS * ROWS);
    assertThat(race.secondLeads()).isTrue();
  }

  @Test
  void aRaceEndsOnceTheOtherLoopCannotWin() throws Exception {
    costs[1] = 20;
    run(2 * Race.FIRST_INTERVAL);
    assertThat(rowsRun[1]).isBetween(1L, Race.HEATS / 3L * ROWS / 2);
  }

  private void run(long rows) throws Exception {
    for (long done = 0; done < rows; done += ROWS) {
      nextRow = 7;
      race.run(new Object[0], this, 7, 7 + ROWS);
      assertThat(nextRow).isEqualTo(7 + ROWS);
    }
  }

  private RowLoop loop(int which) {
    return (_, _, from, to) -> {
      assertThat(from).isEqualTo(nextRow);
      nextRow = to;
      rowsRun[which] += to - from;
      now += costs[which] * (to - from);
    };
  }
}
