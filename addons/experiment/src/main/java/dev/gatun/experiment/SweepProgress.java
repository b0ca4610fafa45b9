package dev.gatun.experiment;

import java.time.Duration;
import java.util.Optional;

/**
 * How far a sweep has come.
 *
 * @param finished the runs that have ended, with those of an earlier start
 * @param runs all of the sweep's runs
 * @param fraction from 0 to 1, which also counts the steps of runs in progress
 * @param left the time that the rest takes at the recent pace, once there is a pace
 */
public record SweepProgress(int finished, int runs, double fraction, Optional<Duration> left) {}
