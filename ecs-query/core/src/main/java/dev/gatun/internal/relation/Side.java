package dev.gatun.internal.relation;

/** An end of a link. Each entity has a list of the links whose source it is, and one as target. */
enum Side {
  SOURCE(0),
  TARGET(8);

  /** Where the side's eight bytes are, in each pair of such fields. */
  final int offset;

  Side(int offset) {
    this.offset = offset;
  }

  Side opposite() {
    return this == SOURCE ? TARGET : SOURCE;
  }
}
