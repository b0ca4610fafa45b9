package dev.gatun.simd.read;

import dev.gatun.simd.flow.Node;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.RowView;
import java.lang.reflect.Field;
import java.util.Map;

/** What the reader knows of a local, a field or an operand. */
sealed interface Value {
  record Primitive(Node node) implements Value {}

  /** A real object, or null, that the method did not make. Its type is a hint, never trusted. */
  record Shared(Node node, Class<?> type) implements Value {}

  /** An enum constant, never null, that may differ between rows. */
  record Ordinal(Node node, Class<?> type) implements Value {}

  /** An object or array that the method made. It exists only as fields in the state's heap. */
  record Fresh(int id, Class<?> type, int length) implements Value {}

  /** A finished object that the method made, with final fields alone, so it can be selected. */
  record Frozen(Class<?> type, Map<Field, Value> fields) implements Value {}

  record Viewed(Node node, RowView view) implements Value {}

  record Sink(Argument.Sink argument) implements Value {}

  /** Something that lanes can pass along but not use. */
  enum Opaque implements Value {
    /** An argument that only scalar code may call. */
    ARGUMENT,
    /** An object that differs between the paths which lead here. */
    UNSETTLED;

    /** How reports name {@link #UNSETTLED}. */
    static final String CHOICE = "an object that a branch or a loop chooses";
  }

  default boolean isWide() {
    return this instanceof Primitive(Node node) && node.type().isWide();
  }

  default boolean isNull() {
    return this instanceof Shared shared && shared.node().is(null);
  }
}
