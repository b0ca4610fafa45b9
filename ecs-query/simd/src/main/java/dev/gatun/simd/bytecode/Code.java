package dev.gatun.simd.bytecode;

import java.lang.classfile.Attributes;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** A method's instructions, numbered from zero, with their source lines and loops. */
public final class Code {
  private final Class<?> owner;
  private final MethodModel model;
  private final String file;
  private final List<Instruction> instructions = new ArrayList<>();
  private final List<Integer> lines = new ArrayList<>();
  private final Map<Label, Integer> labels = new HashMap<>();
  private final List<ExceptionCatch> handlers = new ArrayList<>();
  private final CoverageProbes probes = new CoverageProbes();
  private final int[] loopEnds;

  Code(Class<?> owner, MethodModel model, String file) {
    this.owner = owner;
    this.model = model;
    this.file = file;
    int line = -1;
    List<CodeElement> elements =
        model.code().isPresent() ? model.code().get().elementList() : List.of();
    for (CodeElement element : elements) {
      if (element instanceof Instruction instruction) {
        instructions.add(instruction);
        lines.add(line);
        probes.collapse(instructions);
        while (lines.size() > instructions.size()) {
          lines.removeLast();
        }
      } else if (element instanceof LineNumber number) {
        line = number.line();
      } else if (element instanceof LabelTarget target) {
        labels.put(target.label(), instructions.size());
      } else if (element instanceof ExceptionCatch handler) {
        handlers.add(handler);
      }
    }
    loopEnds = new int[instructions.size()];
    findLoops();
  }

  private void findLoops() {
    Arrays.fill(loopEnds, -1);
    for (int at = 0; at < loopEnds.length; at++) {
      for (Label label : targets(instructions.get(at))) {
        if (indexOf(label) <= at) {
          loopEnds[indexOf(label)] = at;
        }
      }
    }
    // An inner loop may jump straight to the outer head, so the outer one can seem to end first.
    for (int head = 0; head < loopEnds.length; head++) {
      for (int inner = head + 1; inner <= loopEnds[head]; inner++) {
        loopEnds[head] = Math.max(loopEnds[head], loopEnds[inner]);
      }
    }
  }

  private static List<Label> targets(Instruction instruction) {
    return switch (instruction) {
      case BranchInstruction branch -> List.of(branch.target());
      case TableSwitchInstruction table -> targets(table.cases(), table.defaultTarget());
      case LookupSwitchInstruction lookup -> targets(lookup.cases(), lookup.defaultTarget());
      default -> List.of();
    };
  }

  private static List<Label> targets(List<SwitchCase> cases, Label otherwise) {
    List<Label> targets = new ArrayList<>();
    for (SwitchCase choice : cases) {
      targets.add(choice.target());
    }
    targets.add(otherwise);
    return targets;
  }

  /** Returns the class that declares the method. */
  public Class<?> owner() {
    return owner;
  }

  public MethodModel model() {
    return model;
  }

  public String file() {
    return file;
  }

  public CoverageProbes probes() {
    return probes;
  }

  public boolean has(AccessFlag flag) {
    return model.flags().has(flag);
  }

  /** Returns whether no subclass can put other code in its place. */
  public boolean isFixed() {
    return has(AccessFlag.STATIC)
        || has(AccessFlag.PRIVATE)
        || has(AccessFlag.FINAL)
        || Modifier.isFinal(owner.getModifiers());
  }

  /** Returns the number of instructions, which is zero for an abstract or native method. */
  public int size() {
    return instructions.size();
  }

  public Instruction at(int index) {
    return instructions.get(index);
  }

  public int indexOf(Label label) {
    return Objects.requireNonNull(labels.get(label));
  }

  /** Returns whether anything but the instruction before it may lead to an instruction. */
  public boolean isLabelled(int index) {
    return labels.containsValue(index);
  }

  /** Returns the instructions that can come after one, unless it throws. */
  public List<Integer> successors(int index) {
    Instruction instruction = at(index);
    List<Integer> next = new ArrayList<>();
    for (Label target : targets(instruction)) {
      next.add(indexOf(target));
    }
    boolean fallsThrough =
        instruction instanceof BranchInstruction
            ? instruction.opcode() != Opcode.GOTO && instruction.opcode() != Opcode.GOTO_W
            : next.isEmpty()
                && !(instruction instanceof ReturnInstruction
                    || instruction instanceof ThrowInstruction);
    if (fallsThrough) {
      next.add(index + 1);
    }
    return next;
  }

  /**
   * Returns the instructions that may have given an operand of another.
   *
   * @param depth how many words of the stack lie above the operand
   */
  public Set<Integer> producers(int index, int depth) {
    Set<Integer> found = new TreeSet<>();
    // For each instruction on the way, the operand's depth before it. Expressions jump forwards.
    Map<Integer, Integer> depths = new HashMap<>(Map.of(index, depth));
    for (int at = index - 1; at >= 0; at--) {
      for (int next : successors(at)) {
        Integer below = depths.get(next);
        if (below != null) {
          StackEffect effect = StackEffect.of(at(at));
          if (below < effect.given()) {
            found.add(at);
          } else {
            depths.put(at, below - effect.given() + effect.taken());
          }
        }
      }
    }
    return found;
  }

  /** Returns the instructions that assign a field of this name. */
  public List<Integer> assignments(String field) {
    List<Integer> found = new ArrayList<>();
    for (int at = 0; at < size(); at++) {
      if (at(at) instanceof FieldInstruction access
          && (access.opcode() == Opcode.PUTSTATIC || access.opcode() == Opcode.PUTFIELD)
          && access.name().equalsString(field)) {
        found.add(at);
      }
    }
    return found;
  }

  /** Returns the first instruction of each handler that covers an instruction. */
  public List<Integer> handlers(int index) {
    List<Integer> found = new ArrayList<>();
    for (ExceptionCatch handler : handlers) {
      if (indexOf(handler.tryStart()) <= index && index < indexOf(handler.tryEnd())) {
        found.add(indexOf(handler.handler()));
      }
    }
    return found;
  }

  /** Returns where a branch went in the source, if JaCoCo has inverted it to skip a probe. */
  public int originalTarget(int branch) {
    int target = indexOf(((BranchInstruction) at(branch)).target());
    return target == branch + 3
            && probes.at(branch + 1) >= 0
            && at(branch + 2).opcode() == Opcode.GOTO
        ? successors(branch + 2).getFirst()
        : target;
  }

  /** Returns the last instruction of the loop that starts here, or -1 if none does. */
  public int loopEnd(int head) {
    return loopEnds[head];
  }

  /** Returns whether the code runs straight from an instruction to a {@code throw}. */
  public boolean leadsToThrow(int index) {
    for (Instruction next : instructions.subList(index, size())) {
      if (next instanceof ReturnInstruction || !targets(next).isEmpty()) {
        return false;
      }
      if (next instanceof ThrowInstruction) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a handler could do more about an instruction than close a resource. */
  public boolean isCaught(int index) {
    return handlers(index).stream().anyMatch(handler -> !onlyCloses(handler));
  }

  /** Recognizes the handler of a try-with-resources statement. */
  private boolean onlyCloses(int handler) {
    List<String> effects =
        instructions.stream()
            .skip(handler)
            .takeWhile(next -> !(next instanceof ThrowInstruction))
            .filter(next -> !(next instanceof LoadInstruction || next instanceof StoreInstruction))
            .filter(next -> !(next instanceof BranchInstruction) && next.opcode() != Opcode.NOP)
            .map(next -> next instanceof InvokeInstruction call ? call.name().stringValue() : "")
            .toList();
    return effects.equals(List.of("close", "addSuppressed"));
  }

  public boolean isAnnotated() {
    return model.findAttribute(Attributes.runtimeVisibleAnnotations()).isPresent();
  }

  /** Returns the source line of an instruction, or -1 if the class file has no lines. */
  public int line(int index) {
    return lines.get(index);
  }

  /** Returns the file and line of an instruction, as in {@code Physics.java:12}. */
  public String position(int index) {
    return index >= size() || lines.get(index) < 0 ? file : file + ":" + lines.get(index);
  }
}
