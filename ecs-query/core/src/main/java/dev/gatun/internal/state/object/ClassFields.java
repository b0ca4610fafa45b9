package dev.gatun.internal.state.object;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URI;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the state of objects that are not plain data, for the hash. */
final class ClassFields {
  /** The JDK's classes whose text is all of their state, whatever the locale. */
  private static final List<Class<?>> PRINTED =
      List.of(
          CharSequence.class,
          Number.class,
          AtomicBoolean.class,
          AtomicIntegerArray.class,
          AtomicLongArray.class,
          BitSet.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class,
          UUID.class,
          TemporalAccessor.class,
          TemporalAmount.class,
          ZoneId.class,
          Path.class,
          File.class,
          URI.class,
          Locale.class,
          Charset.class,
          Class.class);

  /** It throws for a hidden class and caches nothing then, as the module may yet give a lookup. */
  private static final ClassValue<List<Getter>> GETTERS =
      DeclaredTypes.cached(ClassFields::gettersOf);

  /** A field. Its name includes its class's, as a subclass may have a namesake. */
  record Getter(String name, Type type, MethodHandle handle) {
    @Nullable Object get(Object holder) {
      try {
        return (Object) handle.invokeExact(holder);
      } catch (Throwable e) {
        throw new AssertionError("Reading a field cannot fail", e);
      }
    }
  }

  private static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private ClassFields() {}

  /** Returns the instance fields of a class and its superclasses, or null if some are hidden. */
  static @Nullable List<Getter> of(Class<?> type) {
    try {
      return GETTERS.get(type);
    } catch (Unreadable hidden) {
      return null;
    }
  }

  /** Returns plain data with the state of a value of the JDK's or Gatun's, or null for others. */
  @SuppressWarnings({"JavaUtilDate", "UndefinedEquals"})
  static @Nullable Object standIn(Object value) {
    if (value instanceof Struct struct) {
      ComponentType<?> type = struct.type();
      return StructHash.mix(type.stableId(), type.layout(), struct.memory(), 0);
    } else if (value instanceof ComponentType<?> type) {
      return type.name();
    } else if (!DeclaredTypes.isPlatform(value.getClass())) {
      return null;
    }
    return switch (value) {
      case AtomicReference<?> reference -> Arrays.asList(reference.get());
      case AtomicReferenceArray<?> array ->
          IntStream.range(0, array.length()).mapToObj(array::get).toList();
      case Map.Entry<?, ?> entry -> Arrays.asList(entry.getKey(), entry.getValue());
      case Pattern pattern -> List.of(pattern.pattern(), pattern.flags());
      case CharBuffer _ -> null; // Its text is only the part that remains to be read.
      case Date date -> date.getTime();
      case Random random when random.getClass() == Random.class -> serialForm(random);
      default ->
          PRINTED.stream().anyMatch(type -> type.isInstance(value)) ? value.toString() : null;
    };
  }

  /** The only view of a generator's state that does not advance it. The JDK specifies it. */
  private static byte[] serialForm(Random random) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(random);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static List<Getter> gettersOf(Class<?> type) {
    // Nothing that lasts from run to run tells one lambda from another.
    if (type.isHidden() || WorldHandles.hidesState(type)) {
      throw new Unreadable();
    }
    // A container counts by its elements, and keeps its tables and views in transient fields.
    boolean container = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    List<Getter> getters = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        int modifiers = field.getModifiers();
        if (!Modifier.isStatic(modifiers)
            && !ObjectValues.isTransient(field.getType())
            && !(container
                && (DeclaredTypes.isPlatform(owner) || Modifier.isTransient(modifiers)))) {
          getters.add(getterOf(field));
        }
      }
    }
    return List.copyOf(getters);
  }

  private static Getter getterOf(Field field) {
    Class<?> owner = field.getDeclaringClass();
    if (DeclaredTypes.isPlatform(owner)) {
      throw new Unreadable();
    }
    try {
      field.trySetAccessible();
      return new Getter(
          FormerNames.nameOf(owner) + "." + field.getName(),
          field.getGenericType(),
          DeclaredTypes.lookupIn(owner)
              .unreflectGetter(field)
              .asType(MethodType.genericMethodType(1)));
    } catch (IllegalAccessException e) {
      throw new Unreadable();
    }
  }
}
