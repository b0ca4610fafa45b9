package dev.gatun.simd.effect;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.bytecode.StackEffect;
import java.lang.StackWalker.StackFrame;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the code of a lambda at run time.
 *
 * <p>Its class has no class file, and does not say which body it runs. But it is named after the
 * class that made it, and has a field for each captured value. Among that host's lambdas of that
 * kind, it is the one that the calls on the stack hand over. Where they do not tell, it may be any.
 */
final class LambdaClass {
  private static final String INFIX = "$$Lambda";

  /** How many methods may hand a lambda on to each other. */
  private static final int MAX_SITES = 8;

  /** A call on the stack. It goes by its line, since agents move instructions. */
  private record Site(String owner, String method, String descriptor, int line, String callee) {}

  final Class<?> host;

  /** In the order of the body's parameters. */
  final List<Field> captures;

  private final Class<?> type;
  private final List<Site> sites = new ArrayList<>();

  private LambdaClass(Class<?> type, Class<?> host) {
    this.type = type;
    this.host = host;
    captures =
        Stream.of(type.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .sorted(
                Comparator.comparingInt((Field field) -> field.getName().length())
                    .thenComparing(Field::getName))
            .toList();
  }

  /** Returns null for any other kind of class. */
  static @Nullable LambdaClass of(Class<?> type) {
    int end = type.isHidden() ? type.getName().lastIndexOf(INFIX) : -1;
    Class<?> host =
        end < 0 ? null : Targets.load(ClassDesc.of(type.getName().substring(0, end)), type);
    return host == null ? null : new LambdaClass(type, host);
  }

  /** Notes the program's calls on this thread's stack, which are handing the lambda over. */
  void noteCallers() {
    StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).walk(this::noteCallers);
  }

  private boolean noteCallers(Stream<StackFrame> stack) {
    Iterator<StackFrame> frames = stack.iterator();
    for (StackFrame callee = frames.next(); frames.hasNext() && sites.size() < MAX_SITES; ) {
      StackFrame frame = frames.next();
      if (Origin.of(frame.getDeclaringClass(), host) != Origin.PLATFORM) {
        sites.add(
            new Site(
                frame.getClassName(),
                frame.getMethodName(),
                frame.getDescriptor(),
                frame.getLineNumber(),
                callee.getMethodName()));
      } else if (!sites.isEmpty()) {
        break;
      }
      callee = frame;
    }
    return !sites.isEmpty();
  }

  /** Returns the lambdas that it may be, which is none if the host has no class file. */
  Set<Lambda> candidates(ClassFiles classes) {
    Set<Lambda> found = new LinkedHashSet<>();
    if (!addHandedOver(0, classes, found) || found.stream().noneMatch(this::fits)) {
      for (Code code : classes.declared(host, _ -> true)) {
        for (int at = 0; at < code.size(); at++) {
          var _ = addMadeBy(code, at, found);
        }
      }
    }
    found.removeIf(lambda -> !fits(lambda));
    return found;
  }

  /** Adds the lambdas that a site hands over, and returns false if it may hand over others. */
  private boolean addHandedOver(int depth, ClassFiles classes, Set<Lambda> found) {
    Site site = depth < sites.size() ? sites.get(depth) : null;
    Class<?> owner = site == null ? null : Targets.load(ClassDesc.of(site.owner), host);
    Code code =
        site == null || owner == null
            ? null
            : classes.declared(owner, site.method, site.descriptor);
    if (site == null || code == null) {
      return false;
    }
    boolean certain = true;
    for (int at = 0; at < code.size(); at++) {
      if (code.line(at) == site.line
          && code.at(at) instanceof InvokeInstruction call
          && call.name().equalsString(site.callee)) {
        int above = 0;
        for (ClassDesc parameter : call.typeSymbol().parameterList().reversed()) {
          Class<?> declared = Targets.load(parameter, host);
          if (declared != null && declared.isInterface() && declared.isAssignableFrom(type)) {
            for (int producer : code.producers(at, above)) {
              certain &= addValuesOf(code, producer, depth, classes, found);
            }
          }
          above += StackEffect.sizeOf(parameter);
        }
      }
    }
    return certain;
  }

  /** Looks behind a parameter, a local variable or a field. */
  private boolean addValuesOf(Code code, int at, int depth, ClassFiles classes, Set<Lambda> found) {
    boolean certain = true;
    if (code.at(at) instanceof LoadInstruction load) {
      for (int other = 0; other < code.size(); other++) {
        if (code.at(other) instanceof StoreInstruction store && store.slot() == load.slot()) {
          certain &= addStoredBy(code, other, found);
        }
      }
      int receivers = code.has(AccessFlag.STATIC) ? 0 : 1;
      boolean isParameter =
          load.slot() < StackEffect.ofCall(code.model().methodTypeSymbol(), receivers).taken();
      return certain && (!isParameter || addHandedOver(depth + 1, classes, found));
    }
    if (code.at(at) instanceof FieldInstruction field) {
      Class<?> owner = Targets.load(field.owner().asSymbol(), code.owner());
      if (owner == null) {
        return false;
      }
      for (Code writer : classes.declared(owner, _ -> true)) {
        for (int other : writer.assignments(field.name().stringValue())) {
          certain &= addStoredBy(writer, other, found);
        }
      }
      return certain;
    }
    return addMadeBy(code, at, found);
  }

  private static boolean addStoredBy(Code code, int store, Set<Lambda> found) {
    return code.producers(store, 0).stream().allMatch(at -> addMadeBy(code, at, found));
  }

  private static boolean addMadeBy(Code code, int at, Set<Lambda> found) {
    Lambda lambda = Lambda.at(code, at);
    if (lambda != null) {
      found.add(lambda);
    }
    return lambda != null;
  }

  private boolean fits(Lambda lambda) {
    return lambda.host() == host
        && lambda.type().isAssignableFrom(type)
        && lambda.captures().stream()
            .map(ClassDesc::descriptorString)
            .toList()
            .equals(captures.stream().map(field -> field.getType().descriptorString()).toList());
  }
}
