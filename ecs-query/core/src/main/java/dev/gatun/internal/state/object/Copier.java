package dev.gatun.internal.state.object;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Copyable;
import dev.gatun.error.ComponentError;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Copies one value, and remaps its entity fields. What cannot change is shared with the original,
 * and so is what is not plain data, unless it is {@link Copyable} or has a codec. The stack is on
 * the heap, so depth is no limit, and an object that is met twice is copied once.
 */
final class Copier {
  /** What {@link #enter} returns for an object whose parts come first. */
  private static final Object PENDING = new Object();

  /** Null if none of the program's code may make copies. */
  private final @Nullable ObjectValues values;

  private final LongUnaryOperator ids;
  private final IdentityHashMap<Object, Composite> met = new IdentityHashMap<>(4);
  private final ArrayDeque<Composite> stack = new ArrayDeque<>(4);

  /** Containers on a cycle. They are given out empty, and filled once the records exist. */
  private final List<Composite> postponed = new ArrayList<>();

  private final List<Runnable> repairs = new ArrayList<>();

  /** A record, an optional, an array of objects, a collection or a map, on its way to a copy. */
  private static final class Composite {
    final Object original;
    final Type type;
    final @Nullable Object[] parts;

    /** Whether it lies below an entity field. */
    final boolean holdsIds;

    /** Whether it is copied only if an id in it changes. */
    final boolean lazy;

    int next;
    boolean changed;
    boolean open;
    @Nullable Object copy;

    Composite(Object original, Type type, @Nullable Object[] parts, boolean ids, boolean lazy) {
      this.original = original;
      this.type = type;
      this.parts = parts;
      this.holdsIds = ids;
      this.lazy = lazy;
    }

    boolean isContainer() {
      return !(original instanceof Record || original instanceof Optional);
    }

    /** Gives the container its copy before its parts are known. */
    Object shell() {
      if (copy == null) {
        copy = original instanceof Object[] array ? array.clone() : Containers.emptyLike(original);
      }
      return copy;
    }
  }

  Copier(@Nullable ObjectValues values, LongUnaryOperator ids) {
    this.values = values;
    this.ids = ids;
  }

  Object copy(Object value, Class<?> declared) {
    return run(value, declared, false);
  }

  Object remap(Object value) {
    return run(value, value.getClass(), true);
  }

  private Object run(Object value, Class<?> declared, boolean lazy) {
    Object copy = enter(value, declared, false, lazy);
    if (!stack.isEmpty()) {
      Composite root = stack.getFirst();
      drain();
      for (int i = 0; i < postponed.size(); i++) {
        push(postponed.get(i));
        drain();
      }
      repairs.forEach(Runnable::run);
      copy = root.copy;
    }
    return requireNonNull(copy);
  }

  @SuppressWarnings("ReferenceEquality")
  private void drain() {
    while (!stack.isEmpty()) {
      Composite top = stack.getFirst();
      if (top.next == top.parts.length) {
        top.copy = build(top);
        stack.pop().open = false;
        continue;
      }
      Object copy = enterPart(top);
      if (copy != PENDING) {
        top.changed |= copy != top.parts[top.next];
        top.parts[top.next++] = copy;
      }
    }
  }

  private @Nullable Object enterPart(Composite whole) {
    Object part = whole.parts[whole.next];
    if (whole.original instanceof Record record) {
      RecordShape shape = RecordShape.of(record.getClass());
      return enter(part, shape.typeOf(whole.next), shape.holdsIds(whole.next), whole.lazy);
    }
    int argument = whole.original instanceof Map ? whole.next % 2 : 0;
    boolean holdsIds = whole.holdsIds && DeclaredTypes.holdsIds(whole.type, argument);
    return enter(part, DeclaredTypes.element(whole.type, argument), holdsIds, whole.lazy);
  }

  /** Returns the value's copy, or {@link #PENDING}, after which the caller asks again. */
  private @Nullable Object enter(
      @Nullable Object value, Type type, boolean holdsIds, boolean lazy) {
    if (holdsIds && value instanceof Long entity) {
      long remapped = ids.applyAsLong(entity);
      return remapped == entity ? value : (Object) remapped;
    } else if (value == null || DeclaredTypes.isScalar(value.getClass()) || value instanceof Enum) {
      return value;
    } else if (holdsIds && value instanceof long[] entities) {
      long[] remapped = Arrays.stream(entities).map(ids).toArray();
      return lazy && Arrays.equals(remapped, entities) ? entities : remapped;
    }
    holdsIds &= !(value instanceof Record);
    Composite known = met.get(value);
    if (known != null && known.holdsIds == holdsIds && (lazy || !known.lazy || known.open)) {
      return again(known);
    }
    Object own = lazy || values == null ? null : ownCopy(values, value, DeclaredTypes.raw(type));
    Object source = own == null ? value : own;
    boolean shared = lazy || own != null || ObjectValues.isTransient(value.getClass());
    if (shared && !holdsIds && !DeclaredTypes.mayHoldIds(source.getClass())) {
      return source;
    }
    @Nullable Object[] parts = partsOf(source, type);
    if (parts == null) {
      return !shared && source.getClass().isArray() ? DeclaredTypes.cloneArray(source) : source;
    }
    Composite composite = new Composite(source, type, parts, holdsIds, shared);
    met.put(value, composite);
    return push(composite);
  }

  @SuppressWarnings("ReferenceEquality")
  private @Nullable Object again(Composite known) {
    if (known.copy != null) {
      return known.copy;
    } else if (!known.open) {
      return push(known);
    } else if (known.isContainer()) {
      return known.shell();
    } else if (stack.stream().takeWhile(open -> open != known).noneMatch(Composite::isContainer)) {
      // Only an accessor that makes up its value can close a cycle of records alone.
      return known.original;
    }
    // A record cannot be made before its parts, so the cycle is cut at its last container.
    Composite cut;
    do {
      cut = stack.pop();
      cut.open = false;
    } while (!cut.isContainer());
    var _ = cut.shell();
    postponed.add(cut);
    return PENDING;
  }

  private Object push(Composite composite) {
    composite.open = true;
    stack.push(composite);
    return PENDING;
  }

  /** Returns the copy that the program's own code makes, or null if it has none. */
  private static @Nullable Object ownCopy(ObjectValues values, Object value, Class<?> declared) {
    if (value instanceof Copyable<?> copyable) {
      Object copy = copyable.copy();
      if (!declared.isInstance(copy)) {
        throw ComponentError.BAD_VALUE.exception(
            "The copy method of %s returned %s. Return a new %1$s."
                .formatted(declared.getSimpleName(), copy));
      }
      return copy;
    }
    Class<?> coded = values.hasCodec(value.getClass()) ? value.getClass() : declared;
    return values.hasCodec(coded)
            && !ObjectValues.isTransient(value.getClass())
            && !DeclaredTypes.isImmutable(value.getClass())
        ? values.decode(values.encode(value, coded), coded)
        : null;
  }

  /** Returns null for what has no parts that could be copied. */
  private static @Nullable Object @Nullable [] partsOf(Object value, Type type) {
    return switch (value) {
      case Tree _ -> null;
      case Record record ->
          DeclaredTypes.isShareable(record.getClass()) || !RecordShape.isOpen(record.getClass())
              ? null
              : RecordShape.of(record.getClass()).partsOf(record);
      case Optional<?> optional -> new Object[] {optional.orElse(null)};
      case Object[] array -> Arrays.copyOf(array, array.length, Object[].class);
      default ->
          Containers.canCopy(value, DeclaredTypes.raw(type)) ? Containers.partsOf(value) : null;
    };
  }

  private Object build(Composite whole) {
    Object original = whole.original;
    boolean constant = !whole.isContainer() || Containers.isConstant(original);
    if (!whole.changed && whole.copy == null && (whole.lazy || constant)) {
      return original;
    } else if (original instanceof Optional) {
      return Optional.ofNullable(whole.parts[0]);
    } else if (original instanceof Record) {
      return record(whole);
    } else if (original instanceof Object[]) {
      System.arraycopy(whole.parts, 0, whole.shell(), 0, whole.parts.length);
      return whole.shell();
    }
    boolean givenOut = whole.copy != null;
    Containers.fill(whole.shell(), whole.parts);
    return givenOut
        ? whole.shell()
        : Containers.inOrder(whole.shell(), DeclaredTypes.raw(whole.type), whole.parts);
  }

  private Object record(Composite whole) {
    RecordShape shape = RecordShape.of(whole.original.getClass());
    Object record = shape.make(whole.parts);
    for (int i = 0; !postponed.isEmpty() && i < whole.parts.length; i++) {
      int component = i;
      repairs.add(() -> repair(whole.parts[component], shape.get(record, component)));
    }
    return record;
  }

  /**
   * A constructor that copies its argument may have been given a container that was still empty.
   */
  private static void repair(@Nullable Object given, @Nullable Object kept) {
    if (given != null
        && ((kept instanceof Collection<?> list && list.isEmpty())
            || (kept instanceof Map<?, ?> map && map.isEmpty()))) {
      Containers.fill(kept, Containers.partsOf(given));
    }
  }
}
