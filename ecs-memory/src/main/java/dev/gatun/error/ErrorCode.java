package dev.gatun.error;

/**
 * A stable code for one kind of failure, shared by Java, C, Lua and the manual.
 *
 * <p>Each area has an enum of its own and a range of a hundred numbers. A number is never reused.
 */
public interface ErrorCode {
  /** Returns the number that follows the {@code E} in messages. */
  int number();

  /** Returns the constant's name, such as {@code DEAD_ENTITY}. */
  String name();

  /** Returns the code as messages print it, such as {@code E101}. */
  default String label() {
    return "E" + number();
  }

  /** Returns an exception whose message should name the culprit, the values and the remedy. */
  default GatunException exception(String message) {
    return new GatunException(this, message, null);
  }

  /** Returns an exception that keeps its cause. */
  default GatunException exception(String message, Throwable cause) {
    return new GatunException(this, message, cause);
  }
}
