package dev.gatun.experiment;

import java.nio.file.Path;
import java.util.List;

/**
 * What a finished sweep did.
 *
 * @param runs all of its runs
 * @param resumed those that an earlier start had finished
 * @param failed those that threw
 * @param firstFailures up to ten of them, in order; the file has all
 * @param files what it wrote, with the table of values first
 */
public record SweepResult(
    int runs, int resumed, int failed, List<Failure> firstFailures, List<Path> files) {
  /** Copies the lists. */
  public SweepResult {
    firstFailures = List.copyOf(firstFailures);
    files = List.copyOf(files);
  }
}
