package dev.gatun.error;

import dev.gatun.memory.bits.Internal;
import org.jspecify.annotations.Nullable;

/** A refused call or a failure. Its message starts with the label of its {@link ErrorCode}. */
public final class GatunException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial") // Codes are enum constants.
  private final ErrorCode code;

  private final String detail;

  private @Nullable String system;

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

  /**
   * Notes that the message names this system as the culprit, and returns the exception.
   *
   * @hidden
   */
  @Internal
  public GatunException blame(String name) {
    system = name;
    return this;
  }

  /**
   * Returns whether the message names this system as the culprit.
   *
   * @hidden
   */
  @Internal
  public boolean blames(String name) {
    return name.equals(system);
  }
}
