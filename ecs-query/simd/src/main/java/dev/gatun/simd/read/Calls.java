package dev.gatun.simd.read;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.read.Conditions.Condition;
import dev.gatun.simd.read.Value.Fresh;
import dev.gatun.simd.read.Value.Ordinal;
import dev.gatun.simd.read.Value.Primitive;
import dev.gatun.simd.read.Value.Shared;
import dev.gatun.simd.read.Value.Sink;
import dev.gatun.simd.read.Value.Viewed;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.Batched;
import dev.gatun.simd.source.StandIn;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out what a call runs, and reads that in its place. */
final class Calls {
  private static final int MAX_DEPTH = 32;

  private record Site(Class<?> owner, String name, MethodType type, List<Value> operands) {
    List<Value> arguments() {
      return operands.subList(operands.size() - type.parameterCount(), operands.size());
    }

    SideExit sideExit(String because) {
      return sideExit(because, Remedy.SPLIT);
    }

    SideExit sideExit(String because, Remedy remedy) {
      // The compiler writes this call, so its name would mean nothing to the user.
      if (name.equals("valueOf") && type.unwrap().returnType().isPrimitive()) {
        return new SideExit("boxes a number", Remedy.UNBOXED);
      }
      boolean random =
          RandomGenerator.class.isAssignableFrom(owner)
              || (Origin.isJdk(owner) && name.equals("random"));
      return new SideExit("calls " + this + because, random ? Remedy.RANDOM : remedy);
    }

    @Override
    public String toString() {
      return name.equals("<init>")
          ? "new " + owner.getSimpleName()
          : owner.getSimpleName() + "." + name;
    }
  }

  private final ReadContext context;

  Calls(ReadContext context) {
    this.context = context;
  }

  static Method publicMethod(Class<?> owner, String name, MethodType type) {
    try {
      return owner.getMethod(name, type.parameterArray());
    } catch (NoSuchMethodException absent) {
      throw new SideExit("calls " + owner.getSimpleName() + "." + name);
    }
  }

  /** Performs a call. If no row returns from it, the state's condition becomes never. */
  void invoke(State state, InvokeInstruction call, Class<?> user) {
    Class<?> owner = ClassFiles.resolve(call.owner().asSymbol(), user);
    MethodType type = ClassFiles.resolve(call.typeSymbol(), user);
    boolean isStatic = call.opcode() == Opcode.INVOKESTATIC;
    List<Value> operands = state.pop(type.parameterCount() + (isStatic ? 0 : 1));
    Site site = new Site(owner, call.name().stringValue(), type, operands);
    if (owner.isArray()) {
      throw site.sideExit("");
    }
    if (isStatic && site.name().startsWith("$SWITCH_TABLE$")) {
      state.push(new Members(context).switchTable(owner, site.name()));
    } else if (isStatic && owner.isEnum() && site.name().equals("values") && operands.isEmpty()) {
      // One copy serves all rows, since a row that writes to it is left to scalar code.
      state.push(new Members(context).constant(owner.getEnumConstants(), false));
    } else if (isStatic) {
      Node result = new Intrinsics(context).call(owner, site.name(), type, operands);
      if (result == null) {
        callStatic(state, site);
      } else {
        state.push(result);
      }
    } else if (isStandIn(site)) {
      Class<?> standIn = Objects.requireNonNull(TypeTests.exactType(operands.getFirst()));
      Code code = namesake(standIn, site);
      if (code == null) {
        throw site.sideExit(" and not " + namesakes(standIn, owner));
      }
      inline(state, site, code);
    } else if (!builtIn(state, site)) {
      Code declared = find(owner, site);
      boolean direct =
          call.opcode() == Opcode.INVOKESPECIAL
              || (declared != null && declared.has(AccessFlag.PRIVATE));
      dispatch(state, site, declared, direct);
    }
  }

  private void callStatic(State state, Site site) {
    Code code = find(site.owner(), site);
    Method method = code == null || !code.isAnnotated() ? null : declared(code.owner(), site);
    if (method != null && method.isAnnotationPresent(Batched.class)) {
      new Batches(context).invoke(state, method, site.operands());
    } else if (method != null && method.isAnnotationPresent(StandIn.class)) {
      Class<?> standIn = method.getAnnotation(StandIn.class).value();
      context.standIns.add(standIn);
      inline(state, site, namesake(standIn, site));
    } else {
      if (code != null) {
        context.scalars.initialize(code.owner());
      }
      inline(state, site, code);
    }
  }

  private boolean isStandIn(Site site) {
    Class<?> exact = TypeTests.exactType(site.operands().getFirst());
    return exact != null
        && context.standIns.contains(exact)
        && !site.owner().isAssignableFrom(exact);
  }

  /** Returns the method with a call's name and parameters, whatever it returns. */
  private @Nullable Code namesake(Class<?> owner, Site site) {
    Method method = declared(owner, site);
    return method == null
        ? null
        : context.classes.method(
            owner, site.name(), site.type().changeReturnType(method.getReturnType()));
  }

  /** Names the methods of a class that its stand-in has too. */
  private static String namesakes(Class<?> standIn, Class<?> owner) {
    List<String> known = Stream.of(standIn.getDeclaredMethods()).map(Method::getName).toList();
    return Stream.of(owner.getMethods())
        // A setting that returns its receiver replaces no question.
        .filter(method -> method.getReturnType() != owner)
        .map(Method::getName)
        .filter(known::contains)
        .distinct()
        .sorted()
        .collect(Collectors.joining(" or "));
  }

  private static @Nullable Method declared(Class<?> owner, Site site) {
    try {
      return owner.getDeclaredMethod(site.name(), site.type().parameterArray());
    } catch (NoSuchMethodException absent) {
      return null;
    }
  }

  private boolean builtIn(State state, Site site) {
    Value receiver = site.operands().getFirst();
    if (Enum.class.isAssignableFrom(site.owner()) && ofEnum(state, site)) {
      return true;
    }
    return switch (receiver) {
      case Viewed viewed when Lookups.isCopy(viewed, site.name(), site.type()) -> {
        Viewed view = context.lookups.viewOf(state, viewed, site.operands().getLast());
        Site copy =
            new Site(site.owner(), "get", site.type().dropParameterTypes(0, 1), List.of(view));
        inline(state, copy, find(view.view().type(), copy));
        yield true;
      }
      case Viewed viewed ->
          new Accessors(context).call(state, viewed, site.name(), site.type(), site.arguments());
      case Shared shared when site.owner().isAssignableFrom(ArrayList.class) ->
          list(state, site, shared);
      case Sink sink -> {
        defer(state, site, sink);
        yield true;
      }
      case Value.Opaque opaque ->
          throw opaque == Value.Opaque.ARGUMENT
              ? site.sideExit("")
              : site.sideExit(" of " + Value.Opaque.CHOICE, Remedy.EACH_BRANCH);
      default -> false;
    };
  }

  private boolean ofEnum(State state, Site site) {
    Merges merges = new Merges(context);
    UnaryOperator<Value> ordinal =
        constant -> new Primitive(merges.ordinal(constant, site.owner(), state.when));
    Value receiver = site.operands().getFirst();
    switch (site.name() + site.type().descriptorString()) {
      case "ordinal()I" -> state.push(ordinal.apply(receiver));
      case "compareTo(Ljava/lang/Enum;)I" ->
          standIn(
              state,
              site,
              "difference",
              MethodType.methodType(int.class, int.class, int.class),
              site.operands().stream().map(ordinal).toList());
      case "equals(Ljava/lang/Object;)Z" -> {
        var _ = ordinal.apply(receiver); // Sends a null to scalar code, which throws.
        standIn(
            state, site, "isSame", site.type().appendParameterTypes(Object.class), site.operands());
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void standIn(State state, Site site, String name, MethodType type, List<Value> operands) {
    Code code = context.classes.method(StandIns.class, name, type);
    inline(state, new Site(site.owner(), site.name(), type, operands), code);
  }

  private boolean list(State state, Site site, Shared list) {
    Elements elements = new Elements(context);
    switch (site.name()) {
      case "size" -> state.push(elements.listSize(state, list));
      case "get" ->
          state.push(
              elements.listElement(state, list, ((Primitive) site.operands().getLast()).node()));
      case "isEmpty", "getFirst", "getLast" ->
          standIn(
              state,
              site,
              site.name(),
              site.type().appendParameterTypes(List.class),
              site.operands());
      case "iterator" -> {
        MethodType type = MethodType.methodType(Iterator.class, List.class);
        inline(state, site, context.classes.method(StandIns.IndexIterator.class, "over", type));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void defer(State state, Site site, Sink sink) {
    if (context.loopDepth > 0) {
      throw site.sideExit(" inside a loop", Remedy.LOCAL_SUM);
    }
    if (context.callers.stream().anyMatch(caller -> caller.code.isCaught(caller.position))) {
      throw site.sideExit(" inside a try block", Remedy.OUTSIDE_TRY);
    }
    if (site.type().returnType() != void.class
        || !site.arguments().stream().allMatch(Primitive.class::isInstance)) {
      throw site.sideExit("");
    }
    Method target = publicMethod(site.owner(), site.name(), site.type());
    var _ = context.scalars.handle(target);
    List<Node> values = site.arguments().stream().map(v -> ((Primitive) v).node()).toList();
    leaveFailures(state, site, sink.argument());
    context.sinkCalls.add(
        new ReadContext.SinkCall(state.when, sink.argument().index(), target, values));
  }

  /** A call that throws must do so in its turn, before the rows after it are stored. */
  private void leaveFailures(State state, Site site, Argument.Sink sink) {
    MethodType type =
        site.type().insertParameterTypes(0, int.class).changeReturnType(boolean.class);
    Code check =
        sink.checks() == null ? null : context.classes.method(sink.checks(), site.name(), type);
    if (check != null) {
      List<Value> operands = new ArrayList<>(site.arguments());
      operands.addFirst(new Primitive(context.graph.constant(sink.size())));
      inline(state, new Site(site.owner(), site.name(), type, operands), check);
      Conditions conditions = context.conditions;
      Condition fails = conditions.not(conditions.of(context.graph.isNonZero(state.popNode())));
      context.fault(conditions.and(state.when, fails), SideExit.failure());
    }
  }

  private void dispatch(State state, Site site, @Nullable Code declared, boolean direct) {
    Value receiver = site.operands().getFirst();
    Class<?> exact = TypeTests.exactType(receiver);
    boolean fixed =
        direct
            || Modifier.isFinal(site.owner().getModifiers())
            || (declared != null && declared.has(AccessFlag.FINAL));
    Code target = declared;
    if (receiver instanceof Shared shared) {
      context.require(state.when, context.scalars.isInstance(shared.node(), site.owner()));
      target = fixed ? declared : guess(state, site, shared);
      if (target != null && callGetter(state, site, shared, target)) {
        return;
      }
    } else if (!fixed && exact != null) {
      if (receiver instanceof Ordinal && !Modifier.isFinal(exact.getModifiers())) {
        throw site.sideExit(", which enum constants may override");
      }
      target = find(exact, site);
    }
    inline(state, site, target);
    if (site.name().equals("<init>") && receiver instanceof Fresh object) {
      new Members(context).freeze(state, object);
    }
  }

  /** Assumes that a shared object has the class that it most likely has, and checks that. */
  private @Nullable Code guess(State state, Site site, Shared receiver) {
    Node node = receiver.node();
    Class<?> type = site.owner().isAssignableFrom(receiver.type()) ? receiver.type() : site.owner();
    if (node.isConstant()) {
      return find(node.payload(Object.class).getClass(), site);
    }
    type = ClassFiles.jomlClassOf(type);
    if (Modifier.isAbstract(type.getModifiers())) {
      throw Origin.of(type, context.method.owner()) == Origin.PLATFORM
          ? site.sideExit("")
          : site.sideExit(", whose class is not known in advance", Remedy.STATIC_CALL);
    }
    context.require(
        state.when,
        context.scalars.speculate("isExactly", false, context.graph.reference(type), node));
    return find(type, site);
  }

  /** Calls a plain getter, where a module keeps the field behind it closed. */
  private boolean callGetter(State state, Site site, Shared receiver, Code code) {
    List<Instruction> body =
        IntStream.range(0, code.size())
            .mapToObj(code::at)
            .filter(instruction -> instruction.opcode() != Opcode.NOP)
            .toList();
    if (body.size() != 3
        || body.getFirst().opcode() != Opcode.ALOAD_0
        || !(body.get(1) instanceof FieldInstruction access)
        || access.opcode() != Opcode.GETFIELD
        || !site.arguments().isEmpty()
        || site.type().returnType() == void.class) {
      return false;
    }
    Field field = Members.resolve(access, code.owner());
    if (context.scalars.canReach(field)) {
      return false;
    }
    Method getter = publicMethod(code.owner(), site.name(), site.type());
    Node value = context.scalars.get(getter, ScalarReads.isMutable(field), receiver.node());
    state.push(Members.wrap(context.graph, value, field.getType()));
    return true;
  }

  private @Nullable Code find(Class<?> owner, Site site) {
    return context.classes.method(owner, site.name(), site.type());
  }

  private void inline(State state, Site site, @Nullable Code code) {
    if (code == null
        || code.size() == 0
        || code.has(AccessFlag.SYNCHRONIZED)
        || !Intrinsics.isReadable(code.owner(), site.name())) {
      throw site.sideExit("");
    }
    if (context.callers.size() >= MAX_DEPTH) {
      throw context.refusal("nests calls more than " + MAX_DEPTH + " deep", Remedy.LOOP);
    }
    boolean generated =
        !code.has(AccessFlag.STATIC) && site.operands().getFirst() instanceof Viewed;
    Origin origin = Origin.of(code.owner(), context.method.owner());
    if (context.standIns.contains(code.owner())) {
      origin = Origin.PLATFORM;
    } else if (generated && origin == Origin.USER) {
      origin = Origin.LIBRARY;
    }
    State returned =
        new Activation(context, code, origin, site.toString()).run(state, site.operands());
    state.when = returned == null ? Condition.NEVER : returned.when;
    if (returned != null) {
      state.heap = returned.heap;
      state.stack.addAll(returned.stack);
    }
  }
}
