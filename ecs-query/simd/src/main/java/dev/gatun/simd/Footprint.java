package dev.gatun.simd;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Operands;
import dev.gatun.simd.run.Jvm;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.Leaf;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The accessors that a method may call on each of its views, on lanes or as scalar code. A view
 * that goes where it cannot be followed may have any of them called. Views go by their {@link
 * Argument.Passed#index()}.
 */
public final class Footprint {
  /** Bounds the work for methods that hand their views on, and ends recursion. */
  private static final int MAX_METHODS = 64;

  private record Call(int argument, String accessor) {}

  private final Set<Integer> followed = new HashSet<>();
  private final Set<Call> used = new HashSet<>();
  private final Set<Call> written = new HashSet<>();
  private final Set<Integer> straightSinks = new HashSet<>();
  private int methods;

  /** Reads the method, and those that it hands a view to. */
  Footprint(RowMethod method) {
    Map<Integer, Argument.PerRow> views = new HashMap<>();
    List<Integer> locals = method.argumentsByLocal();
    for (int local = 0; local < locals.size(); local++) {
      if (method.arguments().get(locals.get(local)) instanceof Argument.PerRow view) {
        views.put(local, view);
        followed.add(view.index());
      }
    }
    try {
      ClassFiles classes = new ClassFiles();
      Code code = classes.method(method.owner(), method.name(), method.type());
      // A debugger may replace the code.
      code = code != null && code.isFixed() && !Jvm.isDebugged() ? code : null;
      read(code, locals.size(), views, classes);
      for (int local = 0; code != null && local < locals.size(); local++) {
        if (method.arguments().get(locals.get(local)) instanceof Argument.Sink sink
            && isOnlyCalledOutsideLoops(code, locals.size(), local)) {
          straightSinks.add(sink.index());
        }
      }
    } catch (TypeNotPresentException | LinkageError unreadable) {
      followed.clear();
    }
  }

  /** Returns whether the getter or the setter of this name may be called. */
  public boolean uses(int argument, String accessor) {
    return !followed.contains(argument) || used.contains(new Call(argument, accessor));
  }

  /** Returns whether the setter of this name may be called. */
  public boolean writes(int argument, String accessor) {
    return !followed.contains(argument) || written.contains(new Call(argument, accessor));
  }

  /** Returns whether one row may call a sink more often than the method has calls of it. */
  public boolean mayRepeatCalls(int argument) {
    return !straightSinks.contains(argument);
  }

  private static boolean isOnlyCalledOutsideLoops(Code code, int locals, int local) {
    Operands operands = new Operands(code, locals);
    for (int at = 0, loopEnd = -1; at < code.size(); at++) {
      loopEnd = Math.max(loopEnd, code.loopEnd(at));
      int place = operands.ofCall(at).lastIndexOf(local);
      if (place > 0
          || (place == 0 && (at <= loopEnd || code.at(at).opcode() != Opcode.INVOKEINTERFACE))) {
        return false;
      }
    }
    return !operands.escapes(local);
  }

  private void read(
      @Nullable Code code, int locals, Map<Integer, Argument.PerRow> views, ClassFiles classes) {
    if (code == null || code.size() == 0 || ++methods > MAX_METHODS) {
      views.values().forEach(view -> followed.remove(view.index()));
      return;
    }
    Operands operands = new Operands(code, locals);
    views.forEach((local, view) -> {
      if (operands.escapes(local)) {
        followed.remove(view.index());
      }
    });
    for (int at = 0; at < code.size(); at++) {
      List<Integer> given = operands.ofCall(at);
      Map<Integer, Argument.PerRow> handed = new HashMap<>();
      for (int local = 0; local < given.size(); local++) {
        Argument.PerRow view = views.get(given.get(local));
        if (view != null) {
          handed.put(local, view);
        }
      }
      if (!handed.isEmpty()) {
        follow((InvokeInstruction) code.at(at), code.owner(), given.size(), handed, classes);
      }
    }
  }

  private void follow(
      InvokeInstruction call,
      Class<?> caller,
      int locals,
      Map<Integer, Argument.PerRow> views,
      ClassFiles classes) {
    String name = call.name().stringValue();
    MethodType type = ClassFiles.resolve(call.typeSymbol(), caller);
    Argument.PerRow receiver = call.opcode() == Opcode.INVOKESTATIC ? null : views.get(0);
    if (receiver != null
        && receiver.view().leaves().get(name) instanceof Leaf.Field field
        && isAccessor(type, field)) {
      used.add(new Call(receiver.index(), name));
      if (type.returnType() == void.class) {
        written.add(new Call(receiver.index(), name));
      }
      return;
    }
    if (receiver != null && receiver.view().leaves().get(name) instanceof Leaf.Neighbor) {
      used.add(new Call(receiver.index(), name));
      return;
    }
    Code target = classes.method(ClassFiles.resolve(call.owner().asSymbol(), caller), name, type);
    read(target != null && target.isFixed() ? target : null, locals, views, classes);
  }

  /** An array's name also belongs to methods that take or give all of it. */
  private static boolean isAccessor(MethodType type, Leaf.Field field) {
    int indexes = field.indexed() ? 1 : 0;
    return type.returnType() == void.class
        ? type.parameterCount() == indexes + 1 && isValue(type.lastParameterType())
        : type.parameterCount() == indexes && isValue(type.returnType());
  }

  private static boolean isValue(Class<?> type) {
    return type.isPrimitive() || type.isEnum();
  }
}
