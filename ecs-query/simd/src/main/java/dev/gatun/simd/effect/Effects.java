package dev.gatun.simd.effect;

import dev.gatun.simd.effect.Referent.Shape;
import dev.gatun.simd.effect.Referent.Shared;
import dev.gatun.simd.run.Jvm;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The shared state that some code, and all that it calls, may touch. Code without a class file,
 * reflection, native code and calls whose target cannot be found show nothing.
 *
 * @param touches in the order in which they were met
 * @param kept the types of those objects from the engine that may outlive the call, since it stores
 *     them or gives them to code that is not read. {@code Object} is an argument of unknown type.
 * @param outlivesLoop whether it may use a loop of {@code Query.rows()}, or its views, once closed
 * @param complete false if there was too much code, so that it may touch anything else too
 */
public record Effects(
    List<Touch> touches, Set<Class<?>> kept, boolean outlivesLoop, boolean complete) {
  private static final ClassValue<Map<Method, Effects>> KNOWN =
      new ClassValue<>() {
        @Override
        protected Map<Method, Effects> computeValue(Class<?> owner) {
          return new ConcurrentHashMap<>();
        }
      };

  /**
   * A read or a write of a root, or of anything that is reached through it.
   *
   * @param position the file and line of the first write, or an empty string for a read
   */
  public record Touch(Root root, boolean writes, String position) {}

  /**
   * Starts to work out the effects of static methods on another thread, so that {@link #of} finds
   * them ready. In a new JVM that is the longest part of building a schedule. It initializes none
   * of the program's classes.
   */
  public static void prefetch(List<Method> methods, Predicate<Class<?>> isView) {
    List<Method> unknown = new ArrayList<>();
    for (Method method : methods) {
      if (!KNOWN.get(method.getDeclaringClass()).containsKey(method)) {
        unknown.add(method);
      }
    }
    if (unknown.isEmpty()
        || Runtime.getRuntime().availableProcessors() == 1
        || Jvm.isInInitializer()) {
      return;
    }
    Runnable work =
        () -> {
          try {
            // The loops need this answer, and this thread has less to do.
            var _ = Jvm.isDebugged();
            for (Method method : unknown) {
              var _ = of(method, null, isView);
            }
          } catch (RuntimeException | Error _) {
            // The thread that needs the result meets the failure again, and reports it.
          }
        };
    try {
      Thread thread = new Thread(null, work, "gatun-effects", 0, false);
      thread.setDaemon(true);
      thread.start();
    } catch (OutOfMemoryError _) {
      // Without a thread, each is worked out when it is needed.
    }
  }

  /**
   * Returns the effects of a system's method, which are worked out once in a JVM.
   *
   * @param receiver the exact class of an instance method's object, where that is known
   * @param isView recognizes generated views, whose accessors touch only the engine's memory
   */
  public static Effects of(Method method, @Nullable Class<?> receiver, Predicate<Class<?>> isView) {
    Class<?> owner = method.getDeclaringClass();
    return KNOWN
        .get(receiver == null ? owner : receiver)
        .computeIfAbsent(
            method,
            _ -> {
              Shape shape = receiver == null ? Shape.within(owner) : Shape.exactly(receiver);
              Set<Referent> self =
                  Modifier.isStatic(method.getModifiers())
                      ? Referent.NOTHING
                      : Set.of(new Shared(new Root.Captured(0), List.of(), shape));
              return Analysis.of(method, shape.type(), isView, (_, _) -> self);
            });
  }
}
