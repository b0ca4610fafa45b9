package dev.gatun.demo.scene;

import org.jspecify.annotations.Nullable;

/** A fault in the user's options or files. The demo prints the message and exits with status 2. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Takes a message that names the culprit and the remedy. */
  public BadInputException(String message) {
    super(message);
  }

  /** Takes a message that stands alone, because the cause is not printed. */
  public BadInputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
