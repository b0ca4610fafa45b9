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
    Field capture = known.lambda == null ? null : known.lambda.captures.get(index);
    Object value = capture != null && isOpen(capture) ? read(capture, function) : null;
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

  /**
   * Returns a test for the other objects of the function's class that have its effects, since they
   * captured objects of the same classes. It allocates nothing, and does not hold the function.
   */
  public Predicate<Object> alike() {
    Field[] captures =
        known.lambda == null
            ? new Field[0]
            : known.lambda.captures.stream().filter(Callback::isOpen).toArray(Field[]::new);
    @Nullable Class<?>[] classes = new Class<?>[captures.length];
    for (int i = 0; i < captures.length; i++) {
      classes[i] = classIn(captures[i], function);
    }
    return other -> {
      for (int i = 0; i < captures.length; i++) {
        if (classIn(captures[i], other) != classes[i]) {
          return false;
        }
      }
      return true;
    };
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
        for (Shape shape : refine(captured.get(i), lambda.captures.get(i), classes)) {
          object
              .pointsTo(i)
              .add(
                  JdkTypes.sharesNothing(shape.type())
                      ? Referent.UNTRACKED
                      : Set.of(new Shared(new Root.Captured(i), List.of(), shape)));
        }
      }
      objects.add(object);
    }
    return objects.isEmpty() ? Referent.UNTRACKED : objects;
  }

  /** A lambda that was captured may be any of its host's that are like it. */
  private static List<Shape> refine(Shape captured, Field capture, ClassFiles classes) {
    LambdaClass inner = LambdaClass.of(captured.type());
    if (inner == null) {
      return List.of(captured);
    }
    List<Shape> alike = inner.candidates(classes).stream().map(Shape::of).toList();
    return alike.isEmpty() ? List.of(Shape.within(capture.getType())) : alike;
  }

  private Shape shapeOf(Field capture) {
    Class<?> captured = isOpen(capture) ? classIn(capture, function) : null;
    return captured == null ? Shape.within(capture.getType()) : Shape.exactly(captured);
  }

  /** Returns whether a capture is an object in a module that lets it be read. */
  private static boolean isOpen(Field capture) {
    return !capture.getType().isPrimitive() && capture.trySetAccessible();
  }

  private static @Nullable Class<?> classIn(Field open, Object function) {
    Object value = read(open, function);
    return value == null ? null : value.getClass();
  }

  private static @Nullable Object read(Field open, Object function) {
    try {
      return open.get(function);
    } catch (IllegalAccessException denied) {
      throw new LinkageError("Cannot read " + open, denied);
    }
  }
}
