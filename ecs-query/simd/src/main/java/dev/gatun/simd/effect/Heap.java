package dev.gatun.simd.effect;

import static dev.gatun.simd.effect.Referent.NOTHING;
import static dev.gatun.simd.effect.Referent.UNTRACKED;
import static dev.gatun.simd.effect.Referent.union;

import dev.gatun.simd.effect.Effects.Touch;
import dev.gatun.simd.effect.Referent.Fresh;
import dev.gatun.simd.effect.Referent.OfLoop;
import dev.gatun.simd.effect.Referent.Shape;
import dev.gatun.simd.effect.Referent.Shared;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads and writes fields and elements, and notes the roots that this touches. */
final class Heap {
  /** What a fresh array, collection or wrapper points to. */
  enum Part {
    ELEMENTS,
    /** What a write to a wrapper, such as a slice or an iterator, goes through to. */
    BACKING,
    /** The lambdas of a function that the JDK has composed, as {@code andThen} does. */
    STEPS,
    /** The streams before a stream, and the functions that it will call. */
    PIPELINE
  }

  /** What the engine returns as an {@code Object}. The cast that follows says which root it is. */
  static final Shared ANY_RESULT =
      new Shared(new Root.Supplied(Object.class), List.of(), Shape.ANY);

  /** The same for what it passes to the code, which unlike a result may be the current row. */
  static final Shared ANY_ARGUMENT =
      new Shared(new Root.Supplied(Void.class), List.of(), Shape.ANY);

  /** Casts that say no more of a supplied object. An optional is not told from its value. */
  private static final Set<Class<?>> VAGUE =
      Set.of(Object.class, Object[].class, Record.class, Enum.class, Optional.class);

  private final Fields fields;
  private final Escapes escapes;
  private final Predicate<Class<?>> isView;
  private final Map<Root, Touch> touches = new LinkedHashMap<>();

  Heap(Fields fields, Escapes escapes, Predicate<Class<?>> isView) {
    this.fields = fields;
    this.escapes = escapes;
    this.isView = isView;
  }

  List<Touch> touches() {
    return List.copyOf(touches.values());
  }

  /** Performs a field instruction on the words that it took, and returns what it gives. */
  Set<Referent> access(
      FieldInstruction access, Class<?> user, List<Set<Referent>> operands, Invocation at) {
    Field field = fields.field(access, user);
    if (field == null) {
      return UNTRACKED;
    }
    if (access.opcode() == Opcode.PUTSTATIC) {
      written(new Root.Static(field), at);
      escapes.add(operands.getLast());
      return NOTHING;
    }
    if (access.opcode() == Opcode.GETSTATIC) {
      return isConstant(field) ? untracked(field) : valueOf(field, root(new Root.Static(field)));
    }
    Set<Referent> objects = operands.getFirst();
    Class<?> owner = field.getDeclaringClass();
    if (Enum.class.isAssignableFrom(owner) && !isConstant(field)) {
      // However a constant was come by, it is the same object.
      Class<?> type = owner.isEnum() ? owner : owner.getSuperclass();
      Shared constants = root(new Root.Constants(type)).leadingTo(Shape.within(type));
      objects = union(objects, Set.of(constants));
    }
    if (access.opcode() == Opcode.GETFIELD) {
      return get(objects, field, at);
    }
    write(objects, at);
    for (Referent object : objects) {
      if (object instanceof Fresh fresh) {
        fresh.pointsTo(field.getName()).add(operands.getLast());
      } else {
        escapes.add(operands.getLast());
      }
    }
    return NOTHING;
  }

  /** Returns a value that a lambda captured. */
  Set<Referent> captured(Referent lambda, int index, Class<?> type, Invocation at) {
    return switch (lambda) {
      case Fresh fresh -> fresh.pointsTo(index).read(at);
      case Shared shared -> reach(shared, Shape.within(type));
      default -> UNTRACKED;
    };
  }

  /** Returns what some arrays, collections, optionals or wrappers of them hold. */
  Set<Referent> elements(Set<Referent> containers, Invocation at) {
    Set<Referent> elements = NOTHING;
    for (Referent container : withBacking(containers, at)) {
      elements =
          union(
              elements,
              switch (container) {
                case Fresh fresh -> fresh.pointsTo(Part.ELEMENTS).read(at);
                case Shared shared when shared.shape().type().isArray() ->
                    reach(shared, Shape.within(shared.shape().type().componentType()));
                case Shared shared -> reach(shared, Shape.ANY);
                case OfLoop optional -> Set.of(optional);
                default -> UNTRACKED;
              });
    }
    return elements;
  }

  /** Puts values into those containers that are fresh. The others hold only what is shared. */
  void store(Set<Referent> containers, Set<Referent> values, Invocation at) {
    for (Referent container : withBacking(containers, at)) {
      if (container instanceof Fresh fresh) {
        fresh.pointsTo(Part.ELEMENTS).add(values);
      } else {
        escapes.add(values);
      }
    }
  }

  /** Notes a change of some objects, and of those that they wrap. */
  void write(Set<Referent> objects, Invocation at) {
    withBacking(objects, at).forEach(object -> writeOnly(object, at));
  }

  /** Notes a change of one object, such as an iterator's position, that goes through to nothing. */
  void writeOnly(Referent object, Invocation at) {
    if (object instanceof Shared shared && !shared.shape().threadSafe() && !isUntyped(shared)) {
      written(shared.root(), at);
      shared.nested().forEach(type -> written(new Root.Nested(type), at));
    }
  }

  /** Returns the objects that may be of a type, with all that this tells of them. */
  Set<Referent> cast(Set<Referent> objects, Class<?> type) {
    if (JdkTypes.sharesNothing(type)) {
      return objects.isEmpty() ? NOTHING : UNTRACKED;
    }
    Set<Referent> passing = new LinkedHashSet<>();
    for (Referent object : objects) {
      Shape shape = object.shape();
      if (type.isAssignableFrom(shape.type())) {
        passing.add(object);
      } else if (isUntyped(object)) {
        if (!VAGUE.contains(type)) {
          passing.add(new Shared(new Root.Supplied(type), List.of(), Shape.within(type)));
        }
        // A query's record may implement any interface.
        if (VAGUE.contains(type) || (type.isInterface() && object.equals(ANY_ARGUMENT))) {
          passing.add(object);
        }
      } else if (mayBe(shape, type)) {
        passing.add(object instanceof Shared shared ? narrow(shared, type) : object);
      }
    }
    return passing;
  }

  private Shared narrow(Shared object, Class<?> type) {
    boolean threadSafe = object.shape().threadSafe() || JdkTypes.isThreadSafe(type);
    return read(object.leadingTo(new Shape(type, false, null, threadSafe)));
  }

  private static boolean mayBe(Shape shape, Class<?> type) {
    Class<?> known = shape.type();
    return !shape.exact()
        && (known.isAssignableFrom(type)
            || (known.isInterface() && !Modifier.isFinal(type.getModifiers()))
            || (type.isInterface() && !Modifier.isFinal(known.getModifiers())));
  }

  private Set<Referent> get(Set<Referent> objects, Field field, Invocation at) {
    Set<Referent> values = NOTHING;
    for (Referent object : objects) {
      values =
          union(
              values,
              switch (object) {
                case Fresh fresh when fresh.shape().exact() ->
                    fresh.pointsTo(field.getName()).read(at);
                // A clone, whose fields are those of its original until they are set.
                case Fresh clone ->
                    union(
                        clone.pointsTo(field.getName()).read(at),
                        cast(clone.pointsTo(Part.ELEMENTS).read(at), field.getType()));
                case Shared shared when !isConstant(field) -> valueOf(field, shared);
                case OfLoop view when !isInsideView(field) -> Set.of(view);
                default -> UNTRACKED;
              });
    }
    return field.getType().isPrimitive() ? NOTHING : values;
  }

  /** Returns what a field holds that is, or is reached from, a root. */
  private Set<Referent> valueOf(Field field, Shared holder) {
    var _ = read(holder);
    if (!canChangeWithin(field.getType())) {
      return untracked(field);
    }
    Set<Referent> values = NOTHING;
    for (Shape shape : fields.shapesIn(field)) {
      values = union(values, reach(holder, shape));
    }
    return values;
  }

  private Set<Referent> reach(Shared holder, Shape shape) {
    return JdkTypes.sharesNothing(shape.type()) ? UNTRACKED : Set.of(read(holder.leadingTo(shape)));
  }

  private List<Referent> withBacking(Set<Referent> objects, Invocation at) {
    List<Referent> all = new ArrayList<>(objects);
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i) instanceof Fresh wrapper) {
        for (Referent backing : wrapper.pointsTo(Part.BACKING).read(at)) {
          if (!all.contains(backing)) {
            all.add(backing);
          }
        }
      }
    }
    return all;
  }

  private Shared read(Shared object) {
    if (!isUntyped(object)) {
      read(object.root());
      object.nested().forEach(type -> read(new Root.Nested(type)));
    }
    return object;
  }

  private void read(Root root) {
    touches.putIfAbsent(root, new Touch(root, false, ""));
  }

  private void written(Root root, Invocation at) {
    Touch known = touches.get(root);
    if (known == null || !known.writes()) {
      touches.put(root, new Touch(root, true, at.where()));
    }
  }

  /** Returns whether a field is a view's own, such as its cursor, and not one of its parts. */
  private boolean isInsideView(Field field) {
    return isView.test(field.getDeclaringClass())
        && !isView.test(field.getType())
        && field.getType() != Optional.class;
  }

  private static boolean isUntyped(Referent object) {
    return object.equals(ANY_RESULT) || object.equals(ANY_ARGUMENT);
  }

  private static Shared root(Root root) {
    return new Shared(root, List.of(), Shape.ANY);
  }

  private static Set<Referent> untracked(Field field) {
    return field.getType().isPrimitive() ? NOTHING : UNTRACKED;
  }

  /** The tables that compilers add, such as those of a switch on an enum, never change either. */
  private static boolean isConstant(Field field) {
    int modifiers = field.getModifiers();
    return (Modifier.isFinal(modifiers) && !canChangeWithin(field.getType()))
        || (Modifier.isStatic(modifiers) && field.isSynthetic());
  }

  /** An enum's own fields are a root of their own. */
  private static boolean canChangeWithin(Class<?> type) {
    return !type.isPrimitive() && !type.isEnum() && !JdkTypes.sharesNothing(type);
  }
}
