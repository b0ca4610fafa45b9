package dev.gatun.experiment;

import java.io.Serializable;

/**
 * Why a run ended early.
 *
 * @param run the run's number
 * @param step the step that it did not finish, which is 0 for its set-up
 * @param message what was thrown, and its causes
 */
public record Failure(int run, long step, String message) implements Serializable {}
