/** Save files that survive changes to the code, JSON scenes, and CSV export. */
module dev.gatun.persist {
  requires transitive dev.gatun.query;
  requires com.fasterxml.jackson.core;

  exports dev.gatun.persist;
  exports dev.gatun.persist.error;
}
