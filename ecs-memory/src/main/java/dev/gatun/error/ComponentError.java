package dev.gatun.error;

/** Failures of component types, their values and their registration. */
public enum ComponentError implements ErrorCode {
  /** A class lacks the annotation that the call needs, or the processor did not run on it. */
  NOT_REGISTERED(201),
  /** Generated code is from a newer release, or is older than its source. */
  STALE_GENERATED_CODE(202),
  /** Two types have the same stable id, or one name has two definitions. */
  TYPE_COLLISION(203),
  /** No type has the name, or several have the short name. */
  UNKNOWN_NAME(204),
  /** A value does not fit its field. */
  BAD_VALUE(205),
  /** A heap component is needed from its default, and has none. */
  NO_DEFAULT(206),
  /** The component's storage does not allow the call. */
  WRONG_STORAGE(207);

  private final int number;

  ComponentError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
