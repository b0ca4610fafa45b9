/** Worlds, queries, commands, events, relations and schedules. */
module dev.gatun.query {
  requires transitive dev.gatun.memory;

  exports dev.gatun.component;
  exports dev.gatun.query;
  exports dev.gatun.spi;
  exports dev.gatun.system;
}
