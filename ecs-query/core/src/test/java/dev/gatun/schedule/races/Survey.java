package dev.gatun.schedule.races;

import dev.gatun.schedule.races.Things.Atlas;

/** A subclass that is nested neither beside its superclass nor beside a system. */
final class Survey extends Atlas {
  @Override
  void consult() {
    origin.x++;
  }
}
