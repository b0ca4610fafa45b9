/** Turns a per-entity method into a Vector API loop, or a tight scalar one. */
@SuppressWarnings("module") // The engine is compiled after this module.
module dev.gatun.simd {
  requires transitive dev.gatun.memory;
  requires jdk.management;

  exports dev.gatun.math;
  exports dev.gatun.simd to
      dev.gatun.query;
  exports dev.gatun.simd.effect to
      dev.gatun.query;
  exports dev.gatun.simd.source to
      dev.gatun.query,
      dev.gatun.spatial;
}
