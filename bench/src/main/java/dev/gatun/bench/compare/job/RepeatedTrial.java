package dev.gatun.bench.compare.job;

import java.util.function.Supplier;

/** Work that can be done again and again on one world. */
public record RepeatedTrial(Runnable work, Supplier<float[]> report, Runnable closing)
    implements Trial {
  @Override
  public void run() {
    work.run();
  }

  @Override
  public float[] runAndReport() {
    run();
    return report.get();
  }

  @Override
  public void close() {
    closing.run();
  }
}
