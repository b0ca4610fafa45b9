package dev.gatun.hardening.limits;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

final class Refusals {
  private Refusals() {}

  /** Asserts that the call fails with the code, and names the limit. */
  static void assertRefused(ErrorCode code, Object limit, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOf(GatunException.class)
        .hasMessageContainingAll(code.label() + ":", limit.toString());
  }
}
