package dev.gatun.schedule;

import dev.gatun.error.ScheduleError;

/** Checks of the numbers that users give. */
final class Settings {
  private Settings() {}

  static int checkPositive(String what, int value) {
    check(value > 0, what, value, "at least 1");
    return value;
  }

  static void check(boolean valid, String what, Object value, String range) {
    if (!valid) {
      throw ScheduleError.BAD_SETTING.exception("%s is %s. Give %s.".formatted(what, value, range));
    }
  }
}
