package dev.gatun.embed.error;

import dev.gatun.error.ErrorCode;

/** Failures of the C interface and of Lua. In C, a code's number is the call's status. */
public enum EmbedError implements ErrorCode {
  /** A pointer that the call needs is null. */
  NULL_ARGUMENT(901),
  /** A handle is closed, is of another kind, or never was one. */
  BAD_HANDLE(902),
  /** A size or count differs from what the component or struct has. */
  WRONG_SIZE(903),
  /** A flag, kind or type is unknown, or does not suit the call. */
  BAD_CONSTANT(904),
  /** The text of a struct's members has a mistake. */
  BAD_FIELD_TEXT(905),
  /** A C or Lua system or observer failed. */
  CALLBACK_FAILED(906),
  /** The C library could not start or join a JVM. */
  NO_JVM(907),
  /** Java code threw an exception that has no code of its own. */
  JAVA_EXCEPTION(908),
  /** LuaJIT is not installed. */
  NO_LUAJIT(909),
  /** A Lua script could not be read, or failed. */
  SCRIPT_FAILED(910);

  private final int number;

  EmbedError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
