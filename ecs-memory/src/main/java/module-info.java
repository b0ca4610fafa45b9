/** Off-heap storage: slabs, columns, chunks, tables and the entity index. */
@SuppressWarnings("module") // The siblings named below are built later.
module dev.gatun.memory {
  requires static transitive org.jspecify;

  exports dev.gatun.error;
  exports dev.gatun.memory;
  exports dev.gatun.memory.bits to
      dev.gatun.simd,
      dev.gatun.query,
      dev.gatun.spatial,
      dev.gatun.persist,
      dev.gatun.embed,
      dev.gatun.render;
  exports dev.gatun.memory.block to
      dev.gatun.query,
      dev.gatun.spatial,
      dev.gatun.persist,
      dev.gatun.embed;
  exports dev.gatun.memory.table to
      dev.gatun.query,
      dev.gatun.spatial,
      dev.gatun.persist,
      dev.gatun.embed;
}
