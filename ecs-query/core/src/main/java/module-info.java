/** Worlds, queries, commands, events, relations and schedules. */
@SuppressWarnings("module") // The siblings named below are built later.
module dev.gatun.query {
  requires transitive dev.gatun.memory;
  requires transitive dev.gatun.simd;
  requires jdk.jfr;

  exports dev.gatun.command;
  exports dev.gatun.component;
  exports dev.gatun.entity;
  exports dev.gatun.event;
  exports dev.gatun.lattice;
  exports dev.gatun.query;
  exports dev.gatun.registry;
  exports dev.gatun.relation;
  exports dev.gatun.schedule;
  exports dev.gatun.snapshot;
  exports dev.gatun.space;
  exports dev.gatun.spi;
  exports dev.gatun.state;
  exports dev.gatun.system;
  exports dev.gatun.world;

  // The way in for add-ons, and the state that they attach to a world.
  exports dev.gatun.internal.addon to
      dev.gatun.spatial,
      dev.gatun.persist,
      dev.gatun.embed;
  exports dev.gatun.internal.state to
      dev.gatun.spatial,
      dev.gatun.persist;

  // The parts that Engine.core() gives, and their helpers, for the two that store values.
  exports dev.gatun.internal.change to
      dev.gatun.persist,
      dev.gatun.embed;
  exports dev.gatun.internal.event to
      dev.gatun.embed;
  exports dev.gatun.internal.relation to
      dev.gatun.persist,
      dev.gatun.embed;
  exports dev.gatun.internal.storage to
      dev.gatun.persist,
      dev.gatun.embed;
  exports dev.gatun.internal.value to
      dev.gatun.persist,
      dev.gatun.embed;
  exports dev.gatun.internal.world to
      dev.gatun.persist,
      dev.gatun.embed;
  exports dev.gatun.internal.schedule to
      dev.gatun.persist;
  exports dev.gatun.internal.state.object to
      dev.gatun.persist;
  exports dev.gatun.internal.type to
      dev.gatun.embed;
}
