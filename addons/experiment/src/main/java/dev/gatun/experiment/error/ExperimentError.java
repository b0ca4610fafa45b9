package dev.gatun.experiment.error;

import dev.gatun.error.ErrorCode;

/** Failures to set up, record and resume an experiment. */
public enum ExperimentError implements ErrorCode {
  /** The record of parameters has no component of this name. */
  UNKNOWN_PARAMETER(1101),
  /** A value does not fit its parameter, or the record's constructor refuses it. */
  BAD_VALUE(1102),
  /** A setting is out of range or contradicts another, or a file's name does not suit. */
  BAD_SETTING(1103),
  /** A parameter or a measure cannot be a column, or two columns have one name. */
  BAD_COLUMN(1104),
  /** A sweep has more runs than the limit. */
  SWEEP_TOO_LARGE(1105),
  /** A finished file is in the way. It is unchanged. */
  FILE_EXISTS(1106),
  /** The unfinished sweep of this file has other settings. It is unchanged. */
  OTHER_SETTINGS(1107),
  /** Another sweep is writing this file. */
  FILE_IN_USE(1108),
  /** Results cannot be written. A sweep keeps the runs that it has finished. */
  RESULTS_NOT_WRITTEN(1109),
  /** A sweep was interrupted, or its cluster failed. It keeps the runs that it has finished. */
  SWEEP_STOPPED(1110),
  /** A model cannot be sent to another process. */
  MODEL_NOT_PORTABLE(1111);

  private final int number;

  ExperimentError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
