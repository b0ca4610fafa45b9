package dev.gatun.simd.effect;

import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.effect.Referent.Fresh;
import dev.gatun.simd.effect.Referent.OfLoop;
import dev.gatun.simd.effect.Referent.PointsToSet;
import dev.gatun.simd.effect.Referent.Shared;
import java.lang.constant.ConstantDescs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/**
 * The objects that may outlive the call. Code that is not read may keep whatever it is given, since
 * a wrong guess that it does not would let a view show another entity.
 */
final class Escapes {
  /** Their methods keep an argument only in what they return. */
  private static final Set<Class<?>> KEEPING_NOTHING =
      Set.of(AssertionError.class, IO.class, Objects.class, String.class, StringBuilder.class);

  private static final Set<String> METHODS_OF_OBJECT =
      Set.of("equals", "hashCode", "toString", "getClass");

  private final Set<Referent> escaped = new HashSet<>();
  private final List<Fresh> created = new ArrayList<>();

  void add(Set<Referent> objects) {
    escaped.addAll(objects);
  }

  Fresh create(Referent.Shape shape) {
    created.add(new Fresh(shape));
    return created.getLast();
  }

  /**
   * Notes what a call may keep whose code is the JDK's, or cannot be found.
   *
   * @param made what the functions among its arguments return
   */
  void ofUnreadCall(Call call, Set<Referent> made) {
    if (KEEPING_NOTHING.contains(call.owner()) || METHODS_OF_OBJECT.contains(call.name())) {
      return;
    }
    if (call.owner() == Optional.class) {
      ofOptional(call, made);
      return;
    }
    add(made);
    boolean constructs = call.name().equals(ConstantDescs.INIT_NAME);
    for (int place = 0; place < call.arguments().size(); place++) {
      if (constructs || !onlyCalls(call, place)) {
        add(call.arguments().get(place));
      }
    }
    for (Referent receiver : call.receiver()) {
      // What the JDK's own objects hold has been noted when they were given it.
      if (!(receiver instanceof Fresh)
          || (!constructs && JdkTypes.isOfProgram(receiver.shape().type()))) {
        escaped.add(receiver);
      }
    }
  }

  /**
   * The engine may store what the program made, or gives it as any object. It stores a lambda only
   * in an object that it returns, such as a system or a subscription.
   */
  void ofEngineCall(Call call, @Nullable Class<?> result) {
    boolean storesLambdas = result != null && JdkTypes.isOfProgram(result);
    // The program implements these itself.
    boolean unknown = call.owner().isAnnotationPresent(FunctionalInterface.class);
    for (int place = 0; place < call.arguments().size(); place++) {
      boolean stored = unknown || call.type().parameterType(place).equals(ConstantDescs.CD_Object);
      for (Referent argument : call.arguments().get(place)) {
        if (stored
            || (argument instanceof Fresh
                && (storesLambdas || argument.shape().lambda() == null))) {
          escaped.add(argument);
        }
      }
    }
  }

  /** Returns what {@link Effects#kept} describes. */
  Set<Class<?>> keptTypes() {
    Set<Class<?>> types = new HashSet<>();
    Set<Referent> reached = new HashSet<>();
    for (Deque<Referent> open = new ArrayDeque<>(escaped); !open.isEmpty(); ) {
      Referent object = open.remove();
      if (object.equals(Heap.ANY_ARGUMENT)) {
        types.add(Object.class);
      } else if (object instanceof Shared shared
          && shared.root() instanceof Root.Supplied(Class<?> root)
          && !shared.equals(Heap.ANY_RESULT)) {
        Class<?> type = shared.shape().type();
        types.add(type == Object.class || type == Optional.class ? root : type);
      } else if (object instanceof Fresh holder && reached.add(holder)) {
        holder.contents().forEach(field -> open.addAll(field.last()));
      }
    }
    return Set.copyOf(types);
  }

  /** Only locals are followed along the paths, so a loop in any field may be used after its end. */
  boolean outlivesLoop() {
    List<Referent> held = new ArrayList<>(escaped);
    for (Fresh object : created) {
      for (PointsToSet field : object.contents()) {
        held.addAll(field.last());
      }
    }
    return held.stream().anyMatch(OfLoop.class::isInstance);
  }

  /** Optional views are common, so an optional's value is followed for as long as it can be. */
  private void ofOptional(Call call, Set<Referent> made) {
    if (call.name().equals("or") || call.name().equals("orElseThrow")) {
      add(made);
    }
    boolean callsUnknown =
        call.name().matches("ifPresent.*|filter|map|flatMap")
            && !call.arguments().getFirst().stream().allMatch(Escapes::hasKnownCode);
    if (callsUnknown || call.name().equals("stream")) {
      add(call.receiver());
    }
  }

  private static boolean hasKnownCode(Referent function) {
    Referent.Shape shape = function.shape();
    return shape.lambda() != null || (shape.exact() && JdkTypes.isOfProgram(shape.type()));
  }

  /**
   * Collections, atomics and streams call a function, and keep it only in a stream or collector.
   */
  private static boolean onlyCalls(Call call, int place) {
    Class<?> owner = call.owner();
    boolean isOfCollections =
        Iterable.class.isAssignableFrom(owner)
            || Map.class.isAssignableFrom(owner)
            || owner.getPackageName().equals("java.util")
            || owner.getPackageName().equals("java.util.concurrent.atomic")
            || JdkTypes.isOfStreams(owner);
    if (call.arguments().get(place).isEmpty() || !isOfCollections || !Origin.isJdk(owner)) {
      return false;
    }
    Class<?> type = Targets.load(call.type().parameterType(place), owner);
    return type == Collector.class
        || (type != null && type.isAnnotationPresent(FunctionalInterface.class));
  }
}
