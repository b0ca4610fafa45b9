package dev.gatun.simd.effect;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Where shared state is reached from. A root stands for all that is reached through it. */
public sealed interface Root {
  /** A static field. */
  record Static(Field field) implements Root {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Static root && field.equals(root.field);
    }

    @Override
    public int hashCode() {
      return field.hashCode();
    }
  }

  /** The fields of an enum's constants. */
  record Constants(Class<?> type) implements Root {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Constants root && type.equals(root.type);
    }

    @Override
    public int hashCode() {
      return type.hashCode();
    }
  }

  /** An object that the engine hands out, such as a resource. It has this type or a subtype. */
  record Supplied(Class<?> type) implements Root {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Supplied root && type.equals(root.type);
    }

    @Override
    public int hashCode() {
      return type.hashCode();
    }
  }

  /** One of the values that a lambda captured, or as the first one a method's receiver. */
  record Captured(int index) implements Root {}

  /** An object on the way from another root, which the engine may be handing out as well. */
  record Nested(Class<?> type) implements Root {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Nested root && type.equals(root.type);
    }

    @Override
    public int hashCode() {
      return type.hashCode();
    }
  }
}
