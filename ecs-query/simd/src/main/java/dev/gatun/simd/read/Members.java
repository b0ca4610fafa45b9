package dev.gatun.simd.read;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.read.Value.Fresh;
import dev.gatun.simd.read.Value.Frozen;
import dev.gatun.simd.read.Value.Ordinal;
import dev.gatun.simd.read.Value.Primitive;
import dev.gatun.simd.read.Value.Shared;
import dev.gatun.simd.read.Value.Viewed;
import dev.gatun.simd.source.RowView;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes objects, and reads and writes their fields. */
final class Members {
  /** The most alternatives that a lookup by a varying index or enum is turned into. */
  static final int MAX_ALTERNATIVES = 32;

  private final ReadContext context;
  private final Graph graph;

  Members(ReadContext context) {
    this.context = context;
    graph = context.graph;
  }

  static List<Field> instanceFields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          fields.add(field);
        }
      }
    }
    return fields;
  }

  static boolean isImmutable(Class<?> type) {
    return type.getClassLoader() != null
        && !type.isArray()
        && !Modifier.isAbstract(type.getModifiers())
        && instanceFields(type).stream().noneMatch(ScalarReads::isMutable);
  }

  static boolean isFlat(Class<?> type) {
    return instanceFields(type).stream().allMatch(field -> field.getType().isPrimitive());
  }

  /** Returns a node as the Java value of a declared type. */
  static Value wrap(Graph graph, Node node, Class<?> type) {
    if (node.type() == Type.REF) {
      return new Shared(node, type);
    }
    return new Primitive(node.type() == Type.BOOL ? graph.flag(node) : node);
  }

  Value zero(Class<?> type) {
    Node node = type.isPrimitive() ? graph.constant(Type.of(type), 0) : graph.reference(null);
    return wrap(graph, node, type);
  }

  Value constant(@Nullable Object value, boolean primitive) {
    if (value == null) {
      return zero(Object.class);
    }
    if (!primitive) {
      Class<?> type = value instanceof Enum<?> e ? e.getDeclaringClass() : value.getClass();
      return new Shared(graph.reference(value), type);
    }
    return new Primitive(
        switch (value) {
          case Boolean flag -> graph.constant(flag ? 1 : 0);
          case Character character -> graph.constant((int) character);
          default -> graph.constant((Number) value);
        });
  }

  void allocate(State state, Class<?> type) {
    if (Throwable.class.isAssignableFrom(type)) {
      throw SideExit.failure();
    }
    if (type.getClassLoader() == null) {
      throw new SideExit("calls new " + type.getSimpleName(), Remedy.LOCALS);
    }
    context.scalars.initialize(type);
    if (context.standIns.contains(context.callers.getLast().code.owner())) {
      context.standIns.add(type);
    }
    Fresh object = new Fresh(context.nextObject(), type, -1);
    for (Field field : instanceFields(type)) {
      state.heap.put(new State.Member(object.id(), field), zero(field.getType()));
    }
    state.push(object);
  }

  /** Turns an immutable object into a value, once its outermost constructor has returned. */
  void freeze(State state, Fresh object) {
    if (state.stack.contains(object) && isImmutable(object.type())) {
      Map<Field, Value> fields = new LinkedHashMap<>();
      for (Field field : instanceFields(object.type())) {
        fields.put(field, get(state, object, field));
      }
      Frozen frozen = new Frozen(object.type(), fields);
      state.stack.replaceAll(value -> value.equals(object) ? frozen : value);
    }
  }

  static Field resolve(FieldInstruction access, Class<?> user) {
    Field field = ClassFiles.field(access, user);
    if (field == null || Modifier.isVolatile(field.getModifiers())) {
      throw new SideExit("uses the volatile or hidden field " + access.name().stringValue());
    }
    return field;
  }

  void access(State state, FieldInstruction access, Class<?> user) {
    Field field = resolve(access, user);
    switch (access.opcode()) {
      case GETSTATIC -> state.push(getStatic(field));
      case GETFIELD -> state.push(get(state, state.pop(), field));
      case PUTFIELD -> {
        Value value = state.pop();
        if (!(state.pop() instanceof Fresh object)) {
          throw new SideExit("writes " + name(field), Remedy.REDUCTION);
        }
        state.heap.put(new State.Member(object.id(), field), value);
      }
      default -> throw new SideExit("writes " + name(field), Remedy.REDUCTION);
    }
  }

  private Value getStatic(Field field) {
    if (field.isSynthetic() && field.getName().equals("$assertionsDisabled")) {
      return constant(!field.getDeclaringClass().getNestHost().desiredAssertionStatus(), true);
    }
    if (!context.scalars.isConstant(field)) {
      // Lanes read it for all rows, so an initializer that fails must fail now.
      var _ = context.scalars.constant(field);
      return wrap(graph, context.scalars.get(field, true), field.getType());
    }
    Value value = constant(context.scalars.constant(field), field.getType().isPrimitive());
    if (field.isSynthetic() && field.getType() == int[].class && value instanceof Shared map) {
      context.switchMaps.add(map.node());
    }
    return value;
  }

  /** Returns the map of a switch on an enum, which Eclipse's compiler puts behind a method. */
  Value switchTable(Class<?> owner, String method) {
    try {
      Shared map =
          (Shared) constant(context.scalars.constant(owner.getDeclaredMethod(method)), false);
      context.switchMaps.add(map.node());
      return map;
    } catch (NoSuchMethodException absent) {
      throw new SideExit("calls " + method);
    }
  }

  private Value get(State state, Value object, Field field) {
    if (context.method.rows().cursorTypes().contains(field.getDeclaringClass())) {
      throw new SideExit("uses a view that is not one of its parameters");
    }
    return switch (object) {
      case Fresh fresh ->
          Objects.requireNonNull(state.heap.get(new State.Member(fresh.id(), field)));
      case Frozen frozen -> Objects.requireNonNull(frozen.fields().get(field));
      case Shared shared -> {
        context.require(
            state.when, context.scalars.isInstance(shared.node(), field.getDeclaringClass()));
        yield read(shared.node(), field);
      }
      case Ordinal(Node ordinal, Class<?> type) -> {
        Object[] constants = type.getEnumConstants();
        yield pick(
            state, ordinal, constants.length, i -> read(graph.reference(constants[i]), field));
      }
      case Viewed viewed -> part(viewed, field);
      default -> throw SideExit.at(object, "reads " + name(field));
    };
  }

  private Value part(Viewed viewed, Field field) {
    RowView part = viewed.view().parts().get(field.getName());
    if (part != null) {
      return new Viewed(viewed.node(), part);
    }
    if (viewed.view().sharesFields() && field.getType().isPrimitive()) {
      return read(viewed.node(), field);
    }
    throw new SideExit("handles text or other data that lanes cannot hold", Remedy.NUMBERS);
  }

  private Value read(Node object, Field field) {
    return wrap(
        graph, context.scalars.get(field, ScalarReads.isMutable(field), object), field.getType());
  }

  /** Returns the alternative that an index in range names, as a chain of selections. */
  Value pick(State state, Node index, int count, IntFunction<Value> alternative) {
    if (count == 0 || count > MAX_ALTERNATIVES) {
      throw new SideExit("looks up one of " + count + " values by a per-entity key");
    }
    Merges merges = new Merges(context);
    Value picked = alternative.apply(count - 1);
    for (int i = count - 2; i >= 0; i--) {
      Node chosen = graph.compare(Op.EQ, index, graph.constant(i));
      picked = merges.select(chosen, alternative.apply(i), state.when, picked, state.when);
    }
    return picked;
  }

  private static String name(Field field) {
    return "the field " + field.getDeclaringClass().getSimpleName() + "." + field.getName();
  }
}
