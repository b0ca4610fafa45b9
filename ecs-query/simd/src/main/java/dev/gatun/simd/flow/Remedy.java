package dev.gatun.simd.flow;

/** What a user can do about code that lanes cannot run. */
public enum Remedy {
  NONE(""),
  SPLIT("move that to a system of its own"),
  SIMD_MATH("call SimdMath instead"),
  ARITHMETIC("write it with operators, Math.sqrt and SimdMath"),
  LOCALS("use local variables or a record, or move that to a system of its own"),
  REDUCTION("use a reduction such as Sum, or create the object in the method"),
  LOCAL_SUM("add up in a local variable, and make one call after the loop"),
  OUTSIDE_TRY("make that call after the try block"),
  STATIC_CALL("call a static method, or one of a concrete class"),
  FIELDS("work with the fields, and not with the object"),
  EACH_BRANCH("make that call in each branch, or choose between numbers and not objects"),
  CONSTANT_INDEX("use a constant index and length, or local variables"),
  WHOLE_LATTICE("use constant offsets within the reach, or take the whole lattice"),
  PREVIOUS("mark the lookup @Previous"),
  EDGES("name the other entities with @At"),
  MOVE_FIRST("move the lookup first, for each entity"),
  RANDOM("take an EntityRandom"),
  NUMBERS("use the accessors of numbers, or move that to a system of its own"),
  UNBOXED("use arrays of primitives, and not collections of boxed numbers"),
  LOOP("write it as a loop"),
  SMALLER("split it into smaller systems");

  private final String advice;

  Remedy(String advice) {
    this.advice = advice;
  }

  /** Returns an order, such as "call SimdMath instead", or an empty string. */
  public String advice() {
    return advice;
  }
}
