package dev.gatun.internal.schedule.kernel.isolated;

import dev.gatun.internal.schedule.kernel.GaugeMut;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Count;
import dev.gatun.system.Each;
import java.util.function.Supplier;

/** A system with the kinds of jump that JaCoCo rewrites. */
public final class Covered implements Supplier<SystemDescriptor> {
  /** The rounds of the counted loop. */
  public record Rounds(long count) {}

  @Each(simd = Each.Simd.REQUIRED)
  static void settle(GaugeMut gauge, Count<Rounds> rounds) {
    float[] weights = {1, 2, 3};
    for (int i = 0; i < weights.length; i++) {
      if (gauge.level() == i || gauge.reading() < 0) {
        break;
      }
      gauge.reading(gauge.reading() + weights[i]);
      rounds.increment();
    }
    int level = gauge.level();
    while (level > 900) {
      level = rare(level);
    }
    switch (level) {
      case 1, 2 -> gauge.level(7);
      case -1 -> gauge.level(never());
      default -> gauge.level(level);
    }
  }

  private static int rare(int level) {
    return level - 40;
  }

  private static int never() {
    return 5;
  }

  @Override
  public SystemDescriptor get() {
    return CoveredSystems.SETTLE;
  }
}
