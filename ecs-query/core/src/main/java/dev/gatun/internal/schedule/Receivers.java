package dev.gatun.internal.schedule;

import dev.gatun.error.StateError;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.state.object.Tree;
import dev.gatun.state.Stateful;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Saves and restores the objects whose instance methods are systems. */
final class Receivers {
  private static final ClassValue<Optional<String>> STATEFUL_FIELD =
      new ClassValue<>() {
        @Override
        protected Optional<String> computeValue(Class<?> type) {
          return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
              .filter(_ -> !ObjectValues.isTransient(type))
              .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
              .filter(Receivers::holdsState)
              .map(java.lang.reflect.Field::getName)
              .findFirst();
        }
      };

  /** What the objects held before the restore in progress. */
  private final IdentityHashMap<Stateful, byte[]> earlier = new IdentityHashMap<>();

  /** Returns the object's state, or null if it has none. */
  static @Nullable Tree save(@Nullable Object receiver) {
    if (receiver instanceof Stateful stateful) {
      return new Tree(bytesOf(stateful));
    }
    if (receiver != null && STATEFUL_FIELD.get(receiver.getClass()).isPresent()) {
      throw StateError.NO_CODEC.exception(
          "The systems of %s keep state in the field %s, which would be lost. Implement Stateful, or mark the class @Transient."
              .formatted(
                  receiver.getClass().getName(),
                  STATEFUL_FIELD.get(receiver.getClass()).orElseThrow()));
    }
    return null;
  }

  /** Restores an object once, however many systems share it. */
  void restore(Stateful receiver, byte[] state) {
    if (!earlier.containsKey(receiver)) {
      earlier.put(receiver, bytesOf(receiver));
      apply(receiver, state);
    }
  }

  void commit() {
    earlier.clear();
  }

  void undo() {
    try {
      earlier.forEach(Receivers::apply);
    } finally {
      earlier.clear();
    }
  }

  private static boolean holdsState(java.lang.reflect.Field field) {
    int modifiers = field.getModifiers();
    boolean constant = Modifier.isFinal(modifiers) && ObjectValues.isImmutable(field.getType());
    return !constant
        && !Modifier.isStatic(modifiers)
        && !Modifier.isTransient(modifiers)
        && !ObjectValues.isTransient(field.getType());
  }

  private static byte[] bytesOf(Stateful receiver) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      receiver.save(new DataOutputStream(bytes));
    } catch (IOException | RuntimeException e) {
      throw ObjectValues.codecFailed(receiver.getClass(), "write", e);
    }
    return bytes.toByteArray();
  }

  private static void apply(Stateful receiver, byte[] state) {
    try {
      receiver.restore(new DataInputStream(new ByteArrayInputStream(state)));
    } catch (IOException | RuntimeException e) {
      throw ObjectValues.codecFailed(receiver.getClass(), "read", e);
    }
  }
}
