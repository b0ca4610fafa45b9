package dev.gatun.simd.effect;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An object that a reference may point to. A value is a set of them, and is never changed. The set
 * is empty for a primitive, for null, and for a value that has not arrived yet.
 *
 * <p>These records and the roots spell out {@code equals} and {@code hashCode}, since a record's
 * own would each cost a new JVM milliseconds to link.
 */
sealed interface Referent {
  Set<Referent> NOTHING = Set.of();
  Set<Referent> UNTRACKED = Set.of(new Untracked());

  Shape shape();

  /**
   * What is known of an object's class.
   *
   * @param exact whether it is that class and no subclass
   * @param lambda its code, if the type is a functional interface
   * @param threadSafe whether its own methods may be called by many threads
   */
  record Shape(Class<?> type, boolean exact, @Nullable Lambda lambda, boolean threadSafe) {
    static final Shape ANY = within(Object.class);

    static Shape exactly(Class<?> type) {
      return new Shape(type, true, null, JdkTypes.isThreadSafe(type));
    }

    static Shape within(Class<?> type) {
      return new Shape(type, false, null, JdkTypes.isThreadSafe(type));
    }

    static Shape of(Lambda lambda) {
      return new Shape(lambda.type(), true, lambda, false);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Shape shape
          && type == shape.type
          && exact == shape.exact
          && threadSafe == shape.threadSafe
          && Objects.equals(lambda, shape.lambda);
    }

    @Override
    public int hashCode() {
      return 31 * type.hashCode() + Objects.hashCode(lambda);
    }
  }

  /** An object through which no shared state is known to be reached, such as a string. */
  record Untracked() implements Referent {
    @Override
    public Shape shape() {
      return Shape.ANY;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Untracked;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  /**
   * An object that was there before the system ran.
   *
   * @param nested the first few of the program's classes on the way from the root, its own included
   */
  record Shared(Root root, List<Class<?>> nested, Shape shape) implements Referent {
    private static final int MAX_NESTED = 3;

    /** Returns an object that is reached through this one, or this one in another shape. */
    Shared leadingTo(Shape next) {
      Class<?> type = next.type();
      if (nested.size() == MAX_NESTED || !JdkTypes.isOfProgram(type) || nested.contains(type)) {
        return new Shared(root, nested, next);
      }
      List<Class<?>> longer = new ArrayList<>(nested);
      longer.add(type);
      return new Shared(root, longer, next);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Shared shared
          && shape.equals(shared.shape)
          && root.equals(shared.root)
          && nested.equals(shared.nested);
    }

    @Override
    public int hashCode() {
      return 31 * (31 * root.hashCode() + nested.hashCode()) + shape.hashCode();
    }
  }

  /**
   * A loop of {@code Query.rows()}, or a view from it. It stands beside what else is known of them.
   *
   * @param opener null once the loop is closed
   */
  record OfLoop(@Nullable Invocation opener, int position) implements Referent {
    static final OfLoop CLOSED = new OfLoop(null, 0);

    @Override
    public Shape shape() {
      return Shape.ANY;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof OfLoop loop
          && position == loop.position
          && Objects.equals(opener, loop.opener);
    }

    @Override
    public int hashCode() {
      return 31 * Objects.hashCode(opener) + position;
    }
  }

  /** The objects that one instruction creates. Writing them is no effect. */
  final class Fresh implements Referent {
    private final Shape shape;
    private final Map<Object, PointsToSet> contents = new HashMap<>();

    Fresh(Shape shape) {
      this.shape = shape;
    }

    @Override
    public Shape shape() {
      return shape;
    }

    /** Returns a field by its name, a captured value by its index, or a {@link Heap.Part}. */
    PointsToSet pointsTo(Object key) {
      return contents.computeIfAbsent(key, _ -> new PointsToSet());
    }

    Collection<PointsToSet> contents() {
      return contents.values();
    }
  }

  /** A field or a result, whose value only grows. Those who read it are read again when it does. */
  final class PointsToSet {
    private final Set<Invocation> readers = new LinkedHashSet<>();
    private Set<Referent> value = Referent.NOTHING;

    Set<Referent> read(Invocation reader) {
      readers.add(reader);
      return value;
    }

    /** Returns the value, once the analysis has ended. */
    Set<Referent> last() {
      return value;
    }

    void add(Set<Referent> more) {
      if (!value.containsAll(more)) {
        value = Referent.union(value, more);
        readers.forEach(Invocation::invalidate);
        readers.clear();
      }
    }
  }

  /** Returns the first set itself if the second adds nothing. The order of meeting is kept. */
  static Set<Referent> union(Set<Referent> a, Set<Referent> b) {
    if (a.containsAll(b)) {
      return a;
    }
    if (a.isEmpty()) {
      return b;
    }
    Set<Referent> both = new LinkedHashSet<>(a);
    both.addAll(b);
    return both;
  }
}
