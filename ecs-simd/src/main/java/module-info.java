/** Turns a per-entity method into a Vector API loop, or a tight scalar one. */
module dev.gatun.simd {
  requires transitive dev.gatun.memory;

  exports dev.gatun.math;
}
