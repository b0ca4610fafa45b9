package dev.gatun.internal.command;

import dev.gatun.component.Archetype;
import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ArchetypeRecords;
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
 * of its shape, its entity, its items and perhaps an operand. So a run of them is an array of
 * structs, which can be read by column.
 */
final class CommandLayout {
  /** Where a command has its entity, or a spawn its provisional id. */
  static final int ENTITY = Integer.BYTES;

  final int number;
  final Op op;
  final Payload[] items;

  /** Where the operand is: a second entity, and then the number of an object. */
  final int operand;

  final int bytes;

  /** Where the items hold entity ids. */
  final int[] entityOffsets;

  /** Whether all commands have the same items, and none on the heap. */
  final boolean isUniform;

  final Run run;

  /** For each thing that a call names, its first item. */
  private final int[] firstItems;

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
    this.firstItems = new int[call.length + 1];
    List<Payload> found = new ArrayList<>();
    for (int i = 0; i < call.length; i++) {
      addItems(found, call[i]);
      firstItems[i + 1] = found.size();
    }
    this.items = found.toArray(Payload[]::new);
    this.operand = endOf(found);
    this.bytes = operand + (op.operand == Op.Operand.ABSENT ? 0 : Long.BYTES + Integer.BYTES);
    this.run = new Run(items.length, bytes);
    this.parts = new Object[items.length];
    this.cursors = new ComponentCursor[items.length];
    IntStream.Builder starts = IntStream.builder();
    IntStream.Builder ids = IntStream.builder();
    boolean uniform = true;
    boolean gaps = false;
    for (int i = 0, column = 0; i < items.length; i++) {
      Payload item = items[i];
      cursors[i] = new ComponentCursor(pointer, true);
      cursors[i].firstColumn(column);
      if (item.kind == Payload.Kind.STRUCT) {
        column += addColumns(item, starts);
        for (int offset : EntityFields.offsetsOf(item.type)) {
          ids.add(item.offset + offset);
        }
        gaps |= isPadded(item.type);
      }
      gaps |= item.optional;
      uniform &= !item.optional && item.kind != Payload.Kind.OBJECT;
    }
    this.columns = starts.build().asLongStream().toArray();
    this.entityOffsets = ids.build().toArray();
    this.isUniform = uniform;
    this.hasGaps = gaps;
    this.writers = new RecordWriter[call.length];
    this.tags = new boolean[call.length];
    for (int i = 0; i < call.length; i++) {
      Payload item = items[firstItems[i]];
      if (call[i] instanceof Record) {
        tags[i] = item.kind == Payload.Kind.STRUCT && item.type.layout().fields().isEmpty();
        writers[i] = tags[i] ? null : writerAt(firstItems[i]);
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
      writeItems(firstItems[place], component, objects);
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
  private void writeItems(int first, Object component, List<Object> objects) {
    ArchetypeType<?> archetype = items[first].type.archetype();
    if (archetype == null) {
      writeItem(first, component, objects);
    } else if (items[first].kind == Payload.Kind.NAME) {
      ArchetypeRecords.flatten(archetype, component, parts);
      for (int i = 0; i < archetype.components().size(); i++) {
        Object part = parts[i];
        if (part != null) {
          writeItem(first + 1 + i, part, objects);
        }
      }
    }
  }

  private void writeItem(int place, Object value, List<Object> objects) {
    Payload item = items[place];
    long start = pointer.cell() + item.offset;
    if (item.optional) {
      pointer.memory().set(ValueLayout.JAVA_BOOLEAN, start - 1, true);
    }
    if (item.kind == Payload.Kind.STRUCT) {
      Values.check(item.type, value);
      Values.write(item.type, value, cursors[place]);
    } else if (item.kind == Payload.Kind.OBJECT) {
      Segments.setInt(pointer.memory(), start, objects.size());
      objects.add(value);
    }
  }

  private @Nullable RecordWriter writerAt(int first) {
    Payload item = items[first];
    ArchetypeType<?> archetype = item.type.archetype();
    if (archetype == null) {
      return item.kind == Payload.Kind.STRUCT
          ? new RecordWriter(item.type, pointer, cursors[first])
          : null;
    }
    int end = first + 1 + archetype.components().size();
    return RecordWriter.canWrite(archetype)
        ? new RecordWriter(item.type, pointer, Arrays.copyOfRange(cursors, first + 1, end))
        : null;
  }

  private static void addItems(List<Payload> items, Object component) {
    ComponentType<?> type = typeOf(component);
    ArchetypeType<?> archetype = type.archetype();
    if (Values.standsForDefault(component)) {
      Payload.Kind kind = archetype == null ? Payload.Kind.NAME : Payload.Kind.ARCHETYPE;
      items.add(new Payload(type, kind, false, endOf(items)));
    } else if (archetype == null) {
      items.add(new Payload(type, kindOfValue(type), false, endOf(items)));
    } else {
      items.add(new Payload(type, Payload.Kind.NAME, false, endOf(items)));
      for (int i = 0; i < archetype.components().size(); i++) {
        ComponentType<?> part = archetype.components().get(i);
        boolean optional = archetype.descriptor().parts().get(i).optional();
        items.add(new Payload(part, kindOfValue(part), optional, endOf(items)));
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

  private static int endOf(List<Payload> items) {
    return items.isEmpty() ? ENTITY + Long.BYTES : items.getLast().end();
  }

  /** Shows a struct as the columns that generated code expects, and returns their number. */
  private static int addColumns(Payload item, IntStream.Builder starts) {
    if (item.type.storage() != Storage.SPLIT) {
      starts.add(item.offset);
      return 1;
    }
    item.type.layout().fields().forEach(field -> starts.add(item.offset + field.offset()));
    return item.type.layout().fields().size();
  }

  /** A split component's padding reaches no table. */
  private static boolean isPadded(ComponentType<?> type) {
    return type.storage() != Storage.SPLIT
        && type.layout().fields().stream().mapToInt(Field::byteSize).sum()
            < type.layout().byteSize();
  }
}
