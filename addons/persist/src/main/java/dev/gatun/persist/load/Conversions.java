package dev.gatun.persist.load;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.object.Mismatches;
import dev.gatun.internal.state.object.Tree;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Storage;
import dev.gatun.persist.type.Defaults;
import dev.gatun.persist.type.FieldTree;
import dev.gatun.persist.type.StructConverter;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** Turns saved values into the program's, whatever the storage of either. */
final class Conversions {
  private final Map<ComponentType<?>, ComponentType<?>> matches;
  private final Map<String, BiConsumer<Struct, Struct>> hooks;
  private final Mismatches mismatches;
  private final Map<ComponentType<?>, StructConverter> converters = new HashMap<>();
  private final Map<ComponentType<?>, FieldTree> trees = new HashMap<>();
  private final Map<ComponentType<?>, Struct> defaults = new HashMap<>();

  Conversions(
      Map<ComponentType<?>, ComponentType<?>> matches,
      Map<String, BiConsumer<Struct, Struct>> hooks,
      Mismatches mismatches) {
    this.matches = matches;
    this.hooks = hooks;
    this.mismatches = mismatches;
  }

  ComponentType<?> presentOf(ComponentType<?> saved) {
    return requireNonNull(matches.get(saved));
  }

  /** Returns the value at the cursor as a struct, or for a heap component as a tree. */
  Object convert(ComponentType<?> saved, ComponentCursor cursor) {
    ComponentType<?> present = presentOf(saved);
    boolean toHeap = present.storage() == Storage.HEAP;
    if (saved.storage() == Storage.HEAP) {
      Tree tree = (Tree) requireNonNull(cursor.object());
      if (toHeap) {
        return tree;
      }
      Struct struct = Defaults.of(present);
      trees.computeIfAbsent(present, FieldTree::of).read(tree.root(), struct, mismatches);
      return struct;
    } else if (toHeap) {
      return new Tree(
          trees
              .computeIfAbsent(saved, FieldTree::of)
              .write(Values.readStruct(saved, cursor), Long::valueOf));
    }
    StructConverter converter = converterOf(saved);
    Values.readInto(saved, cursor, converter.saved().memory(), 0);
    return converter.convert();
  }

  /** Returns the default in the form of {@link #convert}. An empty tree stands for a heap one. */
  Object defaultOf(ComponentType<?> present) {
    return present.storage() == Storage.HEAP
        ? new Tree(null)
        : defaults.computeIfAbsent(present, Defaults::of);
  }

  /** Copies a state, with the program's types in the place of the saved ones. */
  void convert(StateBuffer saved, StateBuffer present) {
    saved.rewind();
    for (int i = 0; i < saved.numberCount(); i++) {
      present.putLong(saved.getLong());
    }
    while (saved.hasObjects()) {
      Object object = saved.getObject();
      present.putObject(object instanceof ComponentType<?> type ? presentOf(type) : object);
    }
    for (int i = 0; i < saved.blobCount(); i++) {
      Blob blob = saved.getBlob();
      ComponentType<?> type = blob.type();
      if (type == null || type.layout().equals(presentOf(type).layout())) {
        Blob copy = present.putBlob(type == null ? null : presentOf(type), blob.count());
        MemorySegment.copy(blob.memory(), 0, copy.memory(), 0, blob.byteSize());
      } else {
        convertStructs(type, blob, present);
      }
    }
  }

  private void convertStructs(ComponentType<?> saved, Blob blob, StateBuffer into) {
    int from = saved.layout().byteSize();
    int to = presentOf(saved).layout().byteSize();

    // Events without fields take no room in a file, so only the backlog bounds their count.
    boolean bounded = presentOf(saved).hasBacklog() || from == 0;
    long kept = bounded ? Math.min(blob.count(), presentOf(saved).backlog()) : blob.count();
    long first = blob.count() - kept;
    MemorySegment target = into.putBlob(presentOf(saved), kept).memory();
    for (long i = 0; i < kept; i++) {
      StructConverter converter = converterOf(saved);
      MemorySegment.copy(blob.memory(), (first + i) * from, converter.saved().memory(), 0, from);
      MemorySegment.copy(converter.convert().memory(), 0, target, i * to, to);
    }
  }

  /** Made on first use, so that a type with no values reports no loss. */
  private StructConverter converterOf(ComponentType<?> saved) {
    return converters.computeIfAbsent(
        saved,
        _ ->
            new StructConverter(
                saved, presentOf(saved), hooks.get(presentOf(saved).name()), mismatches));
  }
}
