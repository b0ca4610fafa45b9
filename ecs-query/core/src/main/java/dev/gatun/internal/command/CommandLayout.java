package dev.gatun.internal.command;

import dev.gatun.component.Archetype;
import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.internal.command.BatchApplier.BatchState;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.TypeTable;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.EntityFields;
import dev.gatun.internal.value.RecordWriter;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Field;
import dev.gatun.memory.Storage;
import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The layout of like commands: those of one kind that name the same components. Each is the number
 * of its layout, its entity, its payloads and perhaps an operand. So a run of them is an array of
 * structs, which can be read by column.
 */
final class CommandLayout {
  /** Where a command has its entity, or a spawn its provisional id. */
  static final int ENTITY = Integer.BYTES;

  final int number;
  final Op op;
  final Payload[] payloads;

  /** Where the operand is: a second entity, and then the number of an object. */
  final int operand;

  final int bytes;

  /** Where the payloads hold entity ids. */
  final int[] entityOffsets;

  /** Whether all commands have the same payloads, and none on the heap. */
  final boolean isUniform;

  final BatchState batchState;

  /** For each thing that a call names, its first payload. */
  private final int[] firstPayloads;

  /** For each such thing, if it is a record that generated code can write whole. */
  private final @Nullable RecordWriter[] writers;

  /** For each such thing, whether it is a record with no fields. */
  private final boolean[] tags;

  private final RowPointer pointer = new RowPointer(AccessScope.NONE);
  private final ComponentCursor[] cursors;
  private final long[] columns;
  private final boolean hasGaps;
  private final @Nullable Object[] parts;

  /** Takes the components of one such command. */
  CommandLayout(int number, Op op, Object[] call) {
    this.number = number;
    this.op = op;
    this.firstPayloads = new int[call.length + 1];
    List<Payload> found = new ArrayList<>();
    for (int i = 0; i < call.length; i++) {
      addPayloads(found, call[i]);
      firstPayloads[i + 1] = found.size();
    }
    this.payloads = found.toArray(Payload[]::new);
    this.operand = endOf(found);
    this.bytes = operand + (op.operand == Op.Operand.ABSENT ? 0 : Long.BYTES + Integer.BYTES);
    this.batchState = new BatchState(payloads.length, bytes);
    this.parts = new Object[payloads.length];
    this.cursors = new ComponentCursor[payloads.length];
    IntStream.Builder starts = IntStream.builder();
    IntStream.Builder ids = IntStream.builder();
    boolean uniform = true;
    boolean gaps = false;
    for (int i = 0, column = 0; i < payloads.length; i++) {
      Payload payload = payloads[i];
      cursors[i] = new ComponentCursor(pointer, true);
      cursors[i].firstColumn(column);
      if (payload.kind == Payload.Kind.STRUCT) {
        column += addColumns(payload, starts);
        for (int offset : EntityFields.offsetsOf(payload.type)) {
          ids.add(payload.offset + offset);
        }
        gaps |= isPadded(payload.type);
      }
      gaps |= payload.optional;
      uniform &= !payload.optional && payload.kind != Payload.Kind.OBJECT;
    }
    this.columns = starts.build().asLongStream().toArray();
    this.entityOffsets = ids.build().toArray();
    this.isUniform = uniform;
    this.hasGaps = gaps;
    this.writers = new RecordWriter[call.length];
    this.tags = new boolean[call.length];
    for (int i = 0; i < call.length; i++) {
      Payload payload = payloads[firstPayloads[i]];
      if (call[i] instanceof Record) {
        tags[i] = payload.kind == Payload.Kind.STRUCT && payload.type.layout().fields().isEmpty();
        writers[i] = tags[i] ? null : writerAt(firstPayloads[i]);
      }
    }
  }

  /** Starts to write a command, for which there is room. */
  void begin(MemorySegment memory, long at) {
    pointer.pointAtCell(memory, columns, at);
    if (hasGaps) {
      Segments.zero(memory, at, bytes);
    }
  }

  /** Checks and writes the thing that a call names at this place. */
  void write(int place, Object component, List<Object> objects) {
    RecordWriter writer = writers[place];
    if (writer == null ? !tags[place] : !tryWrite(writer, component)) {
      writePayloads(firstPayloads[place], component, objects);
    }
  }

  private static boolean tryWrite(RecordWriter writer, Object record) {
    try {
      writer.write(record);
      return true;
    } catch (RuntimeException refused) {
      return false;
    }
  }

  /** This way takes any value, and names a bad one. */
  private void writePayloads(int first, Object component, List<Object> objects) {
    ArchetypeType<?> archetype = payloads[first].type.archetype();
    if (archetype == null) {
      writePayload(first, component, objects);
    } else if (payloads[first].kind == Payload.Kind.NAME) {
      RecordWriter.flatten(archetype, component, parts);
      for (int i = 0; i < archetype.components().size(); i++) {
        Object part = parts[i];
        if (part != null) {
          writePayload(first + 1 + i, part, objects);
        }
      }
    }
  }

  private void writePayload(int place, Object value, List<Object> objects) {
    Payload payload = payloads[place];
    long start = pointer.cell() + payload.offset;
    if (payload.optional) {
      pointer.memory().set(ValueLayout.JAVA_BOOLEAN, start - 1, true);
    }
    if (payload.kind == Payload.Kind.STRUCT) {
      Values.check(payload.type, value);
      Values.write(payload.type, value, cursors[place]);
    } else if (payload.kind == Payload.Kind.OBJECT) {
      Segments.setInt(pointer.memory(), start, objects.size());
      objects.add(value);
    }
  }

  private @Nullable RecordWriter writerAt(int first) {
    Payload payload = payloads[first];
    ArchetypeType<?> archetype = payload.type.archetype();
    if (archetype == null) {
      return payload.kind == Payload.Kind.STRUCT
          ? new RecordWriter(payload.type, pointer, cursors[first])
          : null;
    }
    int end = first + 1 + archetype.components().size();
    return RecordWriter.canWrite(archetype)
        ? new RecordWriter(payload.type, pointer, Arrays.copyOfRange(cursors, first + 1, end))
        : null;
  }

  private static void addPayloads(List<Payload> payloads, Object component) {
    ComponentType<?> type = typeOf(component);
    ArchetypeType<?> archetype = type.archetype();
    if (Values.standsForDefault(component)) {
      Payload.Kind kind = archetype == null ? Payload.Kind.NAME : Payload.Kind.ARCHETYPE;
      payloads.add(new Payload(type, kind, false, endOf(payloads)));
    } else if (archetype == null) {
      payloads.add(new Payload(type, kindOfValue(type), false, endOf(payloads)));
    } else {
      payloads.add(new Payload(type, Payload.Kind.NAME, false, endOf(payloads)));
      for (int i = 0; i < archetype.components().size(); i++) {
        ComponentType<?> part = archetype.components().get(i);
        boolean optional = archetype.descriptor().parts().get(i).optional();
        payloads.add(new Payload(part, kindOfValue(part), optional, endOf(payloads)));
      }
    }
  }

  private static ComponentType<?> typeOf(Object component) {
    Class<?> named = component instanceof Class<?> type ? type : component.getClass();
    return named.isAnnotationPresent(Archetype.class)
        ? ArchetypeType.of(named).tag()
        : Values.typeOf(component);
  }

  private static Payload.Kind kindOfValue(ComponentType<?> type) {
    return type.storage() == Storage.HEAP ? Payload.Kind.OBJECT : Payload.Kind.STRUCT;
  }

  private static int endOf(List<Payload> payloads) {
    return payloads.isEmpty() ? ENTITY + Long.BYTES : payloads.getLast().end();
  }

  /** Shows a struct as the columns that generated code expects, and returns their number. */
  private static int addColumns(Payload payload, IntStream.Builder starts) {
    if (payload.type.storage() != Storage.SPLIT) {
      starts.add(payload.offset);
      return 1;
    }
    payload.type.layout().fields().forEach(field -> starts.add(payload.offset + field.offset()));
    return payload.type.layout().fields().size();
  }

  /** A split component's padding reaches no table. */
  private static boolean isPadded(ComponentType<?> type) {
    return type.storage() != Storage.SPLIT
        && type.layout().fields().stream().mapToInt(Field::byteSize).sum()
            < type.layout().byteSize();
  }

  /** One component of the commands of a {@link CommandLayout}, and where they have its value. */
  static final class Payload {
    /** What a command holds for the component. */
    enum Kind {
      /** Its value as a C struct. */
      STRUCT,

      /** The number of its value among the buffer's objects. */
      OBJECT,

      /** Nothing: it takes its default, or is the tag of the archetype whose parts follow. */
      NAME,

      /** Nothing: it is an archetype whose promised parts take their defaults. */
      ARCHETYPE
    }

    final ComponentType<?> type;
    final Kind kind;

    /** From the start of a command. */
    final int offset;

    /** Whether the byte before the value says if a command has it. */
    final boolean optional;

    final boolean mayHoldIdsOnHeap;

    private @Nullable StoredType stored;

    /** Places it after so many bytes of a command. */
    Payload(ComponentType<?> type, Kind kind, boolean optional, int after) {
      this.type = type;
      this.kind = kind;
      this.optional = optional;
      this.offset = after + (optional ? 1 : 0);
      this.mayHoldIdsOnHeap = EntityFields.mayBeOnHeap(type);
    }

    int end() {
      return switch (kind) {
        case STRUCT -> offset + type.layout().byteSize();
        case OBJECT -> offset + Integer.BYTES;
        case NAME, ARCHETYPE -> offset;
      };
    }

    /** It is found when commands are applied, as recording threads must not register types. */
    StoredType storedIn(TypeTable types) {
      if (stored == null) {
        stored = types.of(type);
      }
      return stored;
    }
  }
}
