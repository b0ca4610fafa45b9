/** Off-heap storage: slabs, columns, chunks, tables and the entity index. */
module dev.gatun.memory {
  requires static transitive org.jspecify;

  exports dev.gatun.error;
}
