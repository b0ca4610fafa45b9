package dev.gatun.embed.internal.state;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.CBuffer;
import dev.gatun.error.GatunException;

/** Each thread's last failure in the C interface. */
public final class LastError {
  private static final ThreadLocal<LastError> CURRENT = ThreadLocal.withInitial(LastError::new);

  private final CBuffer buffer = new CBuffer();
  private int status;
  private String message = "";

  private LastError() {}

  /** Returns the status for an exception. It cannot throw, as that would end the process. */
  public static int record(Throwable thrown) {
    try {
      if (thrown instanceof GatunException failure) {
        return record(failure.code().number(), String.valueOf(failure.getMessage()));
      }
      return record(EmbedError.JAVA_EXCEPTION.exception("Java threw %s.".formatted(thrown)));
    } catch (Throwable whileDescribing) {
      return EmbedError.JAVA_EXCEPTION.number();
    }
  }

  public static int record(int status, String message) {
    LastError last = CURRENT.get();
    last.status = status;
    last.message = message;
    return status;
  }

  /** Returns the message as C text. */
  public static long address() {
    LastError last = CURRENT.get();
    return last.buffer.put(last.message);
  }

  /** Throws unless a callback returned success. */
  static void check(int returned) {
    if (returned != 0) {
      LastError last = CURRENT.get();
      throw EmbedError.CALLBACK_FAILED.exception(
          returned == last.status
              ? last.message
              : "The callback returned %s. Return gatun_fail(message) to say why."
                  .formatted(returned));
    }
  }
}
