package dev.gatun.internal.schedule.argument;

import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.internal.world.Resources;
import dev.gatun.spi.Descriptor;
import dev.gatun.system.Bins;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The record resource that a reduction replaces. A new record is made only for a new value. */
public final class Result {
  private static final MethodType ERASED =
      MethodType.methodType(Object.class, long.class, double.class, long[].class);

  private final Resources.Slot<Object> slot;
  private final MethodHandle factory;
  private final boolean narrow;
  private @Nullable Object last;
  private long lastWhole;
  private long lastBits;

  @SuppressWarnings("unchecked")
  public Result(
      String system,
      Parameter.OfReduction parameter,
      Resources resources,
      MethodHandles.Lookup lookup) {
    Class<?> type = parameter.result();
    List<Class<?>> fields =
        Stream.ofNullable(type.getRecordComponents())
            .flatMap(Stream::of)
            .<Class<?>>map(RecordComponent::getType)
            .toList();
    check(system, parameter, fields);
    this.slot = resources.slot((Class<Object>) type);
    this.narrow = fields.contains(int.class);
    this.factory = factoryOf(system, type, fields, lookup);
  }

  /**
   * Publishes a count or an entity, and a number. The record takes those that it has fields for.
   */
  void set(long whole, double real) {
    long bits = Double.doubleToRawLongBits(real);
    if (last == null || whole != lastWhole || bits != lastBits) {
      last = create(narrow ? Math.toIntExact(whole) : whole, real, null);
      lastWhole = whole;
      lastBits = bits;
    }
    slot.set(last);
  }

  void set(long[] counts, boolean changed) {
    if (last == null || changed) {
      // A constructor that throws must not leave the earlier counts as current.
      last = null;
      last = create(0, 0, counts.clone());
    }
    slot.set(last);
  }

  private Object create(long whole, double real, long @Nullable [] counts) {
    try {
      return (Object) factory.invokeExact(whole, real, counts);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("A record's constructor threw a checked exception", e);
    }
  }

  private static void check(String system, Parameter.OfReduction parameter, List<Class<?>> fields) {
    String shape = fields.stream().map(Class::getSimpleName).collect(Collectors.joining(", "));
    List<String> shapes =
        switch (parameter.reducer()) {
          case SUM -> List.of("double", "float");
          case COUNT -> List.of("long", "int");
          case MIN, MAX -> List.of("double", "float", "long, double", "long, float");
          case HISTOGRAM -> List.of("long[]");
        };
    String name = parameter.result().getSimpleName();
    if (!shapes.contains(shape)) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "%s reduces into %s(%s). Make that a record of (%s)."
              .formatted(system, name, shape, String.join(") or (", shapes)));
    }
    if (parameter.reducer() == Parameter.Reducer.HISTOGRAM
        && (parameter.bins() < 1 || parameter.bins() > Bins.LIMIT)) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "The histogram %s of %s has %d bins. Give it 1 to %d with @Bins."
              .formatted(name, system, parameter.bins(), Bins.LIMIT));
    }
  }

  private static MethodHandle factoryOf(
      String system, Class<?> type, List<Class<?>> fields, MethodHandles.Lookup lookup) {
    MethodHandle handle;
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(fields.toArray(Class<?>[]::new));
      Descriptor own = DescriptorLoader.find(type, Descriptor.class);
      handle =
          (constructor.trySetAccessible() || own == null ? lookup : own.lookup())
              .unreflectConstructor(constructor);
    } catch (ReflectiveOperationException e) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "%s reduces into %s, which its module hides. Mark that record @Resource."
              .formatted(system, type.getName()),
          e);
    }
    int[] sources =
        fields.stream()
            .mapToInt(
                field -> field.isArray() ? 2 : field == long.class || field == int.class ? 0 : 1)
            .toArray();
    MethodType widened =
        MethodType.methodType(
            Object.class, IntStream.of(sources).<Class<?>>mapToObj(ERASED::parameterType).toList());
    return MethodHandles.permuteArguments(
        MethodHandles.explicitCastArguments(handle, widened), ERASED, sources);
  }
}
