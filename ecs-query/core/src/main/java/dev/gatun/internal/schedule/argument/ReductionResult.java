package dev.gatun.internal.schedule.argument;

import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.internal.world.ResourceEntry;
import dev.gatun.internal.world.Resources;
import dev.gatun.spi.Descriptor;
import dev.gatun.system.Bins;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The record resource that a reduction replaces. A new record is made only for a new value. */
public final class ReductionResult {
  private static final MethodType ERASED =
      MethodType.methodType(Object.class, long.class, double[].class, long[].class);

  /** A handle takes long to make, and is slow until it has been used for a while. */
  private static final ClassValue<AtomicReference<@Nullable MethodHandle>> FACTORIES =
      new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable MethodHandle> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  private final String system;
  private final ResourceEntry<Object> entry;
  private final MethodHandle factory;
  private final boolean narrow;
  private final Class<?> type;
  private final double[] reals;
  private @Nullable Object last;
  private long lastWhole;

  @SuppressWarnings("unchecked")
  public ReductionResult(
      String system,
      Parameter.OfReduction parameter,
      Resources resources,
      MethodHandles.Lookup lookup) {
    this.system = system;
    this.type = parameter.result();
    List<Class<?>> fields = new ArrayList<>();
    if (type.isRecord()) {
      for (RecordComponent field : type.getRecordComponents()) {
        fields.add(field.getType());
      }
    }
    check(system, parameter, fields);
    this.entry = resources.entry((Class<Object>) type);
    this.narrow = fields.contains(int.class);
    this.reals = new double[parameter.reducer() == Parameter.Reducer.SUM ? fields.size() : 1];
    MethodHandle known = FACTORIES.get(type).get();
    this.factory = known != null ? known : factoryOf(system, type, fields, lookup);
    FACTORIES.get(type).set(factory);
  }

  String system() {
    return system;
  }

  Class<?> type() {
    return type;
  }

  /** Returns whether the resource is a reduction's result that nothing has read or replaced. */
  boolean isUnread() {
    return entry.isUnread();
  }

  String name() {
    return type.getSimpleName();
  }

  List<String> fields() {
    return Stream.of(type.getRecordComponents()).map(RecordComponent::getName).toList();
  }

  /**
   * Publishes a count or an entity, and a number. The record takes those that it has fields for.
   */
  void set(long whole, double real) {
    if (replace(0, real) || whole != lastWhole) {
      last = null;
    }
    lastWhole = whole;
    publish(narrow ? Math.toIntExact(whole) : whole, null);
  }

  /** Publishes a number for each field. */
  void set(double[] totals) {
    for (int i = 0; i < totals.length; i++) {
      if (replace(i, totals[i])) {
        last = null;
      }
    }
    publish(0, null);
  }

  void set(long[] counts, boolean changed) {
    if (changed) {
      last = null;
    }
    publish(0, counts);
  }

  /** Stores a number, and returns whether its bits are new. */
  private boolean replace(int index, double real) {
    long before = Double.doubleToRawLongBits(reals[index]);
    reals[index] = real;
    return before != Double.doubleToRawLongBits(real);
  }

  /** An outdated record is dropped before this, so a constructor that throws leaves none behind. */
  private void publish(long whole, long @Nullable [] counts) {
    if (last == null) {
      last = create(whole, counts == null ? null : counts.clone());
    }
    entry.publish(last);
  }

  private Object create(long whole, long @Nullable [] counts) {
    try {
      return (Object) factory.invokeExact(whole, reals, counts);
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
          case SUM -> List.of("double", "float", "several of those");
          case COUNT -> List.of("long", "int");
          case MIN, MAX -> List.of("double", "float", "long, double", "long, float");
          case HISTOGRAM -> List.of("long[]");
        };
    String name = parameter.result().getSimpleName();
    boolean fits =
        parameter.reducer() == Parameter.Reducer.SUM
            ? !fields.isEmpty() && fields.stream().allMatch(ReductionResult::isReal)
            : shapes.contains(shape);
    if (!fits) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "%s reduces into %s(%s). Make that a record of (%s)."
              .formatted(system, name, shape, String.join(") or (", shapes)));
    }
    if (parameter.reducer() == Parameter.Reducer.HISTOGRAM
        && (parameter.bins() < 1 || parameter.bins() > Bins.LIMIT)) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "The histogram %s of %s has %s bins. Give it 1 to %s with @Bins."
              .formatted(name, system, parameter.bins(), Bins.LIMIT));
    }
  }

  private static MethodHandle factoryOf(
      String system, Class<?> type, List<Class<?>> fields, MethodHandles.Lookup lookup) {
    MethodHandle handle;
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(fields.toArray(Class<?>[]::new));
      Descriptor own =
          constructor.trySetAccessible() ? null : DescriptorLoader.find(type, Descriptor.class);
      handle = (own == null ? lookup : own.lookup()).unreflectConstructor(constructor);
    } catch (ReflectiveOperationException e) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "%s reduces into %s, which its module hides. Mark that record @Resource."
              .formatted(system, type.getName()),
          e);
    }
    int[] sources = new int[fields.size()];
    int real = 0;
    for (int i = 0; i < sources.length; i++) {
      Class<?> field = fields.get(i);
      sources[i] = field.isArray() ? 2 : isReal(field) ? 1 : 0;
      MethodHandle source =
          isReal(field)
              ? MethodHandles.insertArguments(
                  MethodHandles.arrayElementGetter(double[].class), 1, real++)
              : MethodHandles.identity(ERASED.parameterType(sources[i]));
      MethodType narrowed = source.type().changeReturnType(field);
      handle =
          MethodHandles.filterArguments(
              handle, i, MethodHandles.explicitCastArguments(source, narrowed));
    }
    return MethodHandles.permuteArguments(
        handle.asType(handle.type().changeReturnType(Object.class)), ERASED, sources);
  }

  private static boolean isReal(Class<?> field) {
    return field == double.class || field == float.class;
  }
}
