package dev.gatun.error;

import org.jspecify.annotations.Nullable;

/** A refused call or a failure. Its message starts with the label of its {@link ErrorCode}. */
public final class GatunException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial") // Codes are enum constants.
  private final ErrorCode code;

  GatunException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(code.label() + ": " + message, cause);
    this.code = code;
  }

  /** Returns the kind of failure. */
  public ErrorCode code() {
    return code;
  }
}
