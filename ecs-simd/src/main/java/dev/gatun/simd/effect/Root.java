package dev.gatun.simd.effect;

import java.lang.reflect.Field;

/** Where shared state is reached from. A root stands for all that is reached through it. */
public sealed interface Root {
  /** A static field. */
  record Static(Field field) implements Root {}

  /** The fields of an enum's constants. */
  record Constants(Class<?> type) implements Root {}

  /** An object that the engine hands out, such as a resource. It has this type or a subtype. */
  record Supplied(Class<?> type) implements Root {}

  /** One of the values that a lambda captured, or as the first one a method's receiver. */
  record Captured(int index) implements Root {}

  /** An object on the way from another root, which the engine may be handing out as well. */
  record Nested(Class<?> type) implements Root {}
}
