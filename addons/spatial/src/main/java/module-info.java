/** Position, rotation and scale; parent transforms; the neighbour grid. */
module dev.gatun.spatial {
  requires transitive dev.gatun.query;
  requires transitive org.joml;

  exports dev.gatun.spatial;
  exports dev.gatun.spatial.error;
  exports dev.gatun.spatial.grid;

  opens dev.gatun.spatial.grid to
      dev.gatun.simd;
}
