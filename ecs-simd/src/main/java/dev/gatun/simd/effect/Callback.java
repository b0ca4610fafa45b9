package dev.gatun.simd.effect;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.effect.Referent.Fresh;
import dev.gatun.simd.effect.Referent.Shape;
import dev.gatun.simd.effect.Referent.Shared;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A lambda, or another function, that the program has handed to the engine. Thread-safe. */
public final class Callback {
  /** What is known of one class of function. Its effects go by the classes of captured values. */
  private record Known(@Nullable LambdaClass lambda, Map<List<Shape>, Effects> effects) {}

  private static final ClassValue<Known> KNOWN =
      new ClassValue<>() {
        @Override
        protected Known computeValue(Class<?> type) {
          LambdaClass lambda = LambdaClass.of(type);
          if (lambda != null) {
            lambda.noteCallers();
          }
          return new Known(lambda, new ConcurrentHashMap<>());
        }
      };

  private final Object function;
  private final Class<?> type;
  private final Known known;

  /** Call this while the program's call that hands the function over is on the stack. */
  public <T> Callback(Class<? super T> type, T function) {
    this.function = function;
    this.type = type;
    known = KNOWN.get(function.getClass());
  }

  /** Returns the class that has the function's code. */
  public Class<?> host() {
    return known.lambda == null ? function.getClass() : known.lambda.host;
  }

  /** Returns the object of a {@link Root.Captured}, or the function itself if that is closed. */
  public Object captured(int index) {
    Object value = known.lambda == null ? null : read(known.lambda.captures.get(index));
    return value == null ? function : value;
  }

  /** Returns the function's effects. The predicate is that of {@link Effects#of}. */
  public Effects effects(Predicate<Class<?>> isView) {
    LambdaClass lambda = known.lambda;
    if (lambda == null) {
      return Effects.of(method(), function.getClass(), isView);
    }
    return known.effects.computeIfAbsent(
        lambda.captures.stream().map(this::shapeOf).toList(),
        shapes ->
            Analysis.of(
                method(),
                lambda.host,
                isView,
                (classes, engine) -> objects(lambda, shapes, classes, engine)));
  }

  private Method method() {
    return PlatformCalls.functionOf(type).orElseThrow();
  }

  private static Set<Referent> objects(
      LambdaClass lambda, List<Shape> captured, ClassFiles classes, Invocation engine) {
    Set<Referent> objects = new LinkedHashSet<>();
    for (Lambda candidate : lambda.candidates(classes)) {
      Fresh object = engine.allocate(Shape.of(candidate));
      for (int i = 0; i < captured.size(); i++) {
        Shape shape = captured.get(i);
        // A lambda that this one captured is followed if its host has no other like it.
        LambdaClass inner = LambdaClass.of(shape.type());
        if (inner != null) {
          Set<Lambda> alike = inner.candidates(classes);
          shape =
              alike.size() == 1
                  ? Shape.of(alike.iterator().next())
                  : Shape.within(lambda.captures.get(i).getType());
        }
        object
            .cell(i)
            .add(
                JdkTypes.sharesNothing(shape.type())
                    ? Referent.UNTRACKED
                    : Set.of(new Shared(new Root.Captured(i), List.of(), shape)));
      }
      objects.add(object);
    }
    return objects;
  }

  private Shape shapeOf(Field capture) {
    Object value = read(capture);
    return value == null ? Shape.within(capture.getType()) : Shape.exactly(value.getClass());
  }

  /** Returns a captured object, or null if there is none or its module is closed. */
  private @Nullable Object read(Field capture) {
    try {
      return !capture.getType().isPrimitive() && capture.trySetAccessible()
          ? capture.get(function)
          : null;
    } catch (IllegalAccessException denied) {
      return null;
    }
  }
}
