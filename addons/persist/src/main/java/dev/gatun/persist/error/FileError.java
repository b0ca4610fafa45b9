package dev.gatun.persist.error;

import dev.gatun.error.ErrorCode;

/** Failures to write and read saves, scenes and exports. */
public enum FileError implements ErrorCode {
  /** A file cannot be opened or read. */
  CANNOT_READ(820),
  /** A file cannot be written. An earlier file of its name is whole. */
  CANNOT_WRITE(821),
  /** The file is not a save. */
  NOT_A_SAVE(822),
  /** The save is of a later format. */
  NEWER_FORMAT(823),
  /** The save is cut short, fails a checksum, or contradicts itself. */
  DAMAGED_SAVE(824),
  /** A load would lose data that the caller has not given up, or a migration hook threw. */
  MIGRATION_FAILED(825),
  /** A scene is not JSON, or holds a name or a value that does not fit. */
  BAD_SCENE(826),
  /** A scene is past the limit of its size. */
  SCENE_TOO_LARGE(827);

  private final int number;

  FileError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
