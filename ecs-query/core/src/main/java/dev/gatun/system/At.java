package dev.gatun.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a view of an {@link Each} system show the entity that a field of the current row names. The
 * row is then an edge, and that entity is one of its one to four ends.
 *
 * {@snippet :
 * @Component
 * record Spring(@EntityId long a, @EntityId long b, float rest) {}
 *
 * @Each
 * static void pull(SpringRef spring, @At("a") PositionMut a, @At("b") PositionMut b) {
 *   float half = (b.x() - a.x() - spring.rest()) / 2;
 *   a.x(a.x() + half);
 *   b.x(b.x() - half);
 * }
 * }
 *
 * <p>Taken in the order of rows, each edge joins the first of 128 groups in which no edge conflicts
 * with it. An edge that fits in none, or conflicts with itself, joins a last group. The result is
 * that of running the groups in turn, each in the order of its rows, on any number of threads.
 *
 * <p>An edge with an end that is not alive is skipped. An end that is alive and lacks the component
 * fails the system, unless the view is an {@code Optional}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface At {
  /**
   * The entity field, of a component that the system views or requires: {@code "a"}, {@code
   * "corners[2]"}, or {@code "Spring.a"} where two components have the name.
   */
  String value();
}
