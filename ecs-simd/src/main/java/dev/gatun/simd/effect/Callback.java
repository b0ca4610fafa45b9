package dev.gatun.simd.effect;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.effect.Referent.Fresh;
import dev.gatun.simd.effect.Referent.Shape;
import dev.gatun.simd.effect.Referent.Shared;
import java.lang.StackWalker.StackFrame;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function that the program has handed to the engine. Thread-safe.
 *
 * <p>A lambda's class has no class file, and does not say which body it runs. But it is named after
 * the class that made it, and has a field for each captured value. Among that class's lambdas of
 * that kind, it is the one that the call on the stack hands over. Where that call does not tell,
 * the effects are those of them all.
 */
public final class Callback {
  private static final String LAMBDA = "$$Lambda";

  /** A call in a method of the lambda's host. */
  private record Site(String method, String descriptor, int line, String callee) {}

  /** What is known of one class of function. */
  private static final class Known {
    final Class<?> host;
    final boolean isLambda;
    final List<Field> captures;
    final @Nullable Site site;

    /** By the classes of the captured values. */
    final Map<List<Class<?>>, Effects> effects = new ConcurrentHashMap<>();

    Known(Class<?> type) {
      int end = type.isHidden() ? type.getName().lastIndexOf(LAMBDA) : -1;
      Class<?> maker =
          end < 0 ? null : Targets.load(ClassDesc.of(type.getName().substring(0, end)), type);
      isLambda = maker != null;
      host = maker == null ? type : maker;
      captures =
          Stream.of(type.getDeclaredFields())
              .filter(field -> isLambda && !Modifier.isStatic(field.getModifiers()))
              .sorted(
                  Comparator.comparing((Field field) -> field.getName().length())
                      .thenComparing(Field::getName))
              .toList();
      site =
          isLambda
              ? StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                  .walk(frames -> siteIn(frames.iterator(), host))
              : null;
    }
  }

  private static final ClassValue<Known> KNOWN =
      new ClassValue<>() {
        @Override
        protected Known computeValue(Class<?> type) {
          return new Known(type);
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

  /** Returns the object of a {@link Root.Captured}, or the function itself if that is closed. */
  public Object captured(int index) {
    Object value = known.isLambda ? read(known.captures.get(index)) : null;
    return value == null ? function : value;
  }

  /** Returns the function's effects. The predicate is that of {@link Effects#of}. */
  public Effects effects(Predicate<Class<?>> isView) {
    Method method = PlatformCalls.functionOf(type).orElseThrow();
    if (!known.isLambda) {
      return Effects.of(method, function.getClass(), isView);
    }
    List<Shape> shapes = known.captures.stream().map(this::shapeOf).toList();
    return known.effects.computeIfAbsent(
        shapes.stream().<Class<?>>map(Shape::type).toList(),
        _ -> {
          Analysis analysis = new Analysis(known.host, isView);
          return analysis.run(method, engine -> objects(analysis.classes, engine, shapes));
        });
  }

  private Set<Referent> objects(ClassFiles classes, Invocation engine, List<Shape> captured) {
    Set<Referent> objects = new LinkedHashSet<>();
    for (Lambda lambda : candidates(classes)) {
      Fresh object = engine.allocate(Shape.of(lambda));
      for (int i = 0; i < captured.size(); i++) {
        object.cell(i).add(valuesOf(i, captured.get(i), classes));
      }
      objects.add(object);
    }
    return objects;
  }

  /** A lambda that this one captured is followed if its host has no other like it. */
  private Set<Referent> valuesOf(int capture, Shape shape, ClassFiles classes) {
    if (shape.type().isHidden()) {
      Class<?> declared = known.captures.get(capture).getType();
      Set<Lambda> alike = alike(new Known(shape.type()), declared, classes);
      Shape found = alike.size() == 1 ? Shape.of(alike.iterator().next()) : Shape.within(declared);
      return valuesOf(capture, found, classes);
    }
    return shape.type().isPrimitive() || JdkTypes.sharesNothing(shape.type())
        ? Referent.UNTRACKED
        : Set.of(new Shared(new Root.Captured(capture), List.of(), shape));
  }

  private Set<Lambda> candidates(ClassFiles classes) {
    Site site = known.site;
    Code code = site == null ? null : classes.declared(known.host, site.method, site.descriptor);
    Set<Lambda> handed = new LinkedHashSet<>();
    boolean certain = true;
    for (int at = 1; site != null && code != null && at < code.size(); at++) {
      if (code.line(at) == site.line
          && code.at(at) instanceof InvokeInstruction call
          && call.name().equalsString(site.callee)) {
        certain &= addLastArguments(code, at, handed);
      }
    }
    handed.removeIf(lambda -> !fits(lambda, known, type));
    return certain && !handed.isEmpty() ? handed : alike(known, type, classes);
  }

  /** Adds the lambdas that a call gets last, and returns false if it may get another function. */
  private boolean addLastArguments(Code code, int call, Set<Lambda> found) {
    List<ClassDesc> parameters = ((InvokeInstruction) code.at(call)).typeSymbol().parameterList();
    if (parameters.indexOf(type.describeConstable().orElseThrow()) != parameters.size() - 1) {
      return false;
    }
    List<Integer> sources = new ArrayList<>();
    for (int source : code.sources(call)) {
      if (code.at(source) instanceof LoadInstruction load) {
        for (int at = 1; at < code.size(); at++) {
          if (code.at(at) instanceof StoreInstruction store && store.slot() == load.slot()) {
            sources.addAll(code.sources(at));
          }
        }
      } else {
        sources.add(source);
      }
    }
    for (int source : sources) {
      Lambda lambda = Lambda.at(code, source);
      if (lambda == null) {
        return false;
      }
      found.add(lambda);
    }
    return !sources.isEmpty();
  }

  private static Set<Lambda> alike(Known known, Class<?> type, ClassFiles classes) {
    Set<Lambda> found = new LinkedHashSet<>();
    for (Code code : classes.declared(known.host, _ -> true)) {
      for (int at = 0; at < code.size(); at++) {
        Lambda lambda = Lambda.at(code, at);
        if (lambda != null && fits(lambda, known, type)) {
          found.add(lambda);
        }
      }
    }
    return found;
  }

  private static boolean fits(Lambda lambda, Known known, Class<?> type) {
    return type.isAssignableFrom(lambda.type())
        && lambda.captures().stream()
            .map(ClassDesc::descriptorString)
            .toList()
            .equals(
                known.captures.stream().map(field -> field.getType().descriptorString()).toList());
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

  private static @Nullable Site siteIn(Iterator<StackFrame> frames, Class<?> host) {
    for (StackFrame callee = frames.next(); frames.hasNext(); ) {
      StackFrame frame = frames.next();
      if (frame.getDeclaringClass() == host) {
        return new Site(
            frame.getMethodName(),
            frame.getDescriptor(),
            frame.getLineNumber(),
            callee.getMethodName());
      }
      callee = frame;
    }
    return null;
  }
}
