package dev.gatun.internal.value;

import dev.gatun.component.Transient;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.memory.Limits;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.spi.Descriptor;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Hashes plain data on the heap alike in every JVM: numbers, text, enums, and records, arrays and
 * collections of those. Other objects count as nothing, as their {@code hashCode} may be an
 * address.
 */
public final class ObjectHash {
  private static final ClassValue<List<MethodHandle>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<MethodHandle> computeValue(Class<?> type) {
          return accessorsOf(type);
        }
      };

  private ObjectHash() {}

  public static long mix(long hash, @Nullable Object value) {
    return mix(hash, value, 0);
  }

  /** The limit on depth ends cycles, which lists and arrays allow. */
  private static long mix(long hash, @Nullable Object value, int depth) {
    if (value == null
        || depth > Limits.NESTING
        || value.getClass().isAnnotationPresent(Transient.class)) {
      return Hashes.mix(hash, 0);
    }
    return switch (value) {
      case Float number -> Hashes.mix(hash, Float.floatToRawIntBits(number));
      case Double number -> Hashes.mix(hash, Double.doubleToRawLongBits(number));
      case Number number -> Hashes.mix(hash, number.toString());
      case Boolean flag -> Hashes.mix(hash, flag ? 1 : 0);
      case Character character -> Hashes.mix(hash, character.charValue());
      case String text -> Hashes.mix(hash, text);
      case Enum<?> constant -> Hashes.mix(hash, constant.name());
      case Optional<?> optional -> mix(hash, optional.orElse(null), depth + 1);
      case Map<?, ?> map -> mix(hash, map.entrySet(), depth);
      case Map.Entry<?, ?> entry ->
          mix(mix(hash, entry.getKey(), depth + 1), entry.getValue(), depth + 1);
      case Set<?> set ->
          Hashes.mix(hash, set.stream().mapToLong(element -> mix(0, element, depth + 1)).sum());
      case Collection<?> list -> mixArray(hash, list.toArray(), depth);
      case Record record -> mixRecord(hash, record, depth);
      default -> value.getClass().isArray() ? mixArray(hash, value, depth) : hash;
    };
  }

  private static long mixArray(long hash, Object array, int depth) {
    int length = Array.getLength(array);
    for (int i = 0; i < length; i++) {
      hash = mix(hash, Array.get(array, i), depth + 1);
    }
    return Hashes.mix(hash, length);
  }

  private static long mixRecord(long hash, Record record, int depth) {
    for (MethodHandle accessor : ACCESSORS.get(record.getClass())) {
      try {
        hash = mix(hash, accessor.invoke(record), depth + 1);
      } catch (RuntimeException | Error e) {
        throw e;
      } catch (Throwable e) {
        throw new IllegalStateException("A record's accessor threw a checked exception", e);
      }
    }
    return hash;
  }

  /** Returns none for a record that a module hides and that has no generated code. */
  private static List<MethodHandle> accessorsOf(Class<?> record) {
    Descriptor descriptor = DescriptorLoader.find(record, Descriptor.class);
    List<MethodHandle> accessors = new ArrayList<>();
    try {
      for (RecordComponent component : record.getRecordComponents()) {
        Method accessor = component.getAccessor();
        boolean open = accessor.trySetAccessible();
        MethodHandles.Lookup lookup =
            open || descriptor == null ? MethodHandles.publicLookup() : descriptor.lookup();
        accessors.add(lookup.unreflect(accessor));
      }
    } catch (IllegalAccessException hidden) {
      return List.of();
    }
    return List.copyOf(accessors);
  }
}
