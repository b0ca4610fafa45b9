package dev.gatun.simd.effect;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.effect.Referent.Shape;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the field of an instruction, and the classes of the objects that it may hold. */
final class Fields {
  private final Class<?> user;
  private final ClassFiles classes;
  private final Map<Field, Set<Shape>> shapes = new HashMap<>();
  private final Map<FieldInstruction, Optional<Field>> fields = new HashMap<>();

  Fields(Class<?> user, ClassFiles classes) {
    this.user = user;
    this.classes = classes;
  }

  /** Returns the field of an instruction, or null if its class cannot be linked. */
  @Nullable Field field(FieldInstruction access, Class<?> in) {
    return fields.computeIfAbsent(access, _ -> find(access, in)).orElse(null);
  }

  private static Optional<Field> find(FieldInstruction access, Class<?> in) {
    try {
      return Optional.ofNullable(ClassFiles.field(access, in));
    } catch (TypeNotPresentException | LinkageError missing) {
      return Optional.empty();
    }
  }

  /** Returns what a field may hold, as far as the assignments in its own class show. */
  Set<Shape> shapesIn(Field field) {
    return shapes.computeIfAbsent(field, this::searchAssignments);
  }

  private Set<Shape> searchAssignments(Field field) {
    Class<?> owner = field.getDeclaringClass();
    Shape declared = Shape.within(field.getType());
    if (Modifier.isFinal(field.getType().getModifiers())
        || Origin.of(owner, user) == Origin.PLATFORM) {
      return Set.of(declared);
    }
    boolean isFinal = Modifier.isFinal(field.getModifiers());
    Set<Shape> found = new LinkedHashSet<>();
    for (Code code : classes.declared(owner, name -> !isFinal || name.endsWith("init>"))) {
      for (int at : code.assignments(field.getName())) {
        if (field.equals(field((FieldInstruction) code.at(at), owner))) {
          code.producers(at, 0).forEach(source -> found.add(madeBy(code, source, declared)));
        }
      }
    }
    // Other classes may assign it too, but hardly trade a thread-safe class for one that is not.
    if (found.isEmpty() || (!isFinal && !found.stream().allMatch(Shape::threadSafe))) {
      found.add(declared);
    }
    return found;
  }

  /** Returns the shape of the value that an instruction leaves on the stack. */
  static Shape madeBy(Code code, int at, Shape declared) {
    Lambda lambda = Lambda.at(code, at);
    Instruction instruction = code.at(at);
    if (lambda != null) {
      return Shape.of(lambda);
    }
    // What a constructor has finished is the copy that was made of the reference before it.
    if (instruction.opcode() == Opcode.DUP
        && code.at(at - 1) instanceof NewObjectInstruction make) {
      Class<?> type = Targets.load(make.className().asSymbol(), code.owner());
      return type == null ? declared : Shape.exactly(type);
    }
    if (!(instruction instanceof InvokeInstruction call)) {
      return declared;
    }
    Class<?> owner = Targets.load(call.owner().asSymbol(), code.owner());
    boolean threadSafe =
        (owner == Collections.class && call.name().equalsString("newSetFromMap"))
            ? code.producers(at, 0).stream()
                .allMatch(map -> madeBy(code, map, Shape.ANY).threadSafe())
            : owner != null && JdkTypes.makesThreadSafe(owner, call.name().stringValue());
    return threadSafe ? new Shape(declared.type(), false, null, true) : declared;
  }
}
