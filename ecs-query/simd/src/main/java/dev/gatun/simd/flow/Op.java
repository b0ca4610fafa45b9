package dev.gatun.simd.flow;

/** What a {@link Node} computes. Each has Java's meaning, and none throws. */
public enum Op {
  /** The payload is the value. */
  CONSTANT,
  /** The payload is an index into the call's arguments. */
  ARGUMENT,
  /** The payload is a method handle over the call's arguments and cursor. */
  CONTEXT,
  /** The payload is a {@link ScalarRead} of the inputs. */
  READ,
  /** The payload is a {@link Batch} of the inputs. It has no value but its results. */
  BATCH,
  /** The payload is the place of a result among the parameters of the input, which is a batch. */
  RESULT,
  /** Uniform: whether the input holds for any of the rows that run together. */
  ANY,
  /** The payload is a column. The value is the row's, from before the method ran. */
  LOAD,
  /** The payload is a {@link Repeat.Carried}. */
  CARRIED,
  /** A value that lanes cannot compute. The payload is the {@link Refusal}. */
  UNKNOWN,
  ADD,
  SUB,
  MUL,
  /** An integer divisor is never zero. */
  DIV,
  REM,
  MIN,
  MAX,
  AND,
  OR,
  XOR,
  /** The count of a shift is an int. */
  SHL,
  SHR,
  USHR,
  NEG,
  ABS,
  SQRT,
  FMA,
  /** A cast to the node's type. */
  CONVERT,
  /** The same bits, as the node's type. */
  BITS,
  LT,
  LE,
  EQ,
  NOT,
  /** The second input if the first is true, else the third. */
  SELECT
}
