package dev.gatun.simd.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WarmUpBudgetTest {
  private final WarmUpBudget budget = new WarmUpBudget(1000, 2);

  @Test
  void oneWarmUpRunsAtATimeAndTheNextWaitsInProportion() {
    assertThat(budget.earn(999, 999)).isFalse();
    assertThat(budget.earn(1, 1000)).isTrue();
    assertThat(budget.earn(5000, 5000)).isFalse();

    budget.charge(200);
    assertThat(budget.earn(150, 5150)).isFalse();
    assertThat(budget.earn(150, 5300)).isTrue();
  }

  @Test
  void theCostliestLoopGoesFirstUnlessItHasStopped() {
    assertThat(budget.earn(900, 10 * WarmUpBudget.GRACE)).isFalse();
    assertThat(budget.earn(200, 200)).isFalse();
    assertThat(budget.earn(WarmUpBudget.GRACE, 200 + WarmUpBudget.GRACE)).isTrue();
  }
}
