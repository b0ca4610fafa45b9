package dev.gatun.error;

import org.jspecify.annotations.Nullable;

/** A refused call or a failure. Its message starts with the label of its {@link ErrorCode}. */
public final class GatunException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial") // Codes are enum constants.
  private final ErrorCode code;

  private final String detail;

  GatunException(ErrorCode code, String detail, @Nullable Throwable cause) {
    super(code.label() + ": " + detail, cause);
    this.code = code;
    this.detail = detail;
  }

  /** Returns the kind of failure. */
  public ErrorCode code() {
    return code;
  }

  /** Returns the message without the code's label, for quoting in another message. */
  public String detail() {
    return detail;
  }
}
