package dev.gatun.persist.format;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * The state that lists each component with one that it requires and that the program has removed
 * from some entity. A load adds any other requirement that is missing, as that must be a new one.
 */
public final class RemovedRequirements {
  public static final String NAME = "removed requirements";

  private RemovedRequirements() {}

  static void write(EntityStore store, StateBuffer out) {
    List<StoredType> requiring =
        store.types().all().stream()
            .filter(type -> !type.requirements().isEmpty())
            .sorted(Comparator.comparing(type -> type.type().name()))
            .toList();
    for (StoredType type : requiring) {
      for (ComponentType<?> required : type.requirements()) {
        if (someLack(store, type, store.types().of(required))) {
          out.putObject(type.type());
          out.putObject(required);
        }
      }
    }
  }

  /** Gives each saved component, and then what it lacks. */
  public static void read(Manifest manifest, BiConsumer<ComponentType<?>, ComponentType<?>> pairs) {
    StateBuffer in = manifest.states().get(NAME);
    while (in != null && in.hasObjects()) {
      pairs.accept(in.getObject(ComponentType.class), in.getObject(ComponentType.class));
    }
  }

  private static boolean someLack(EntityStore store, StoredType type, StoredType required) {
    if (type.sparse() != null) {
      SparseSet set = requireNonNull(type.sparse());
      return set.entities().anyMatch(entity -> !store.has(entity, required));
    }
    for (EntityTable table : store.tables().inUse()) {
      for (int i = 0; table.has(type) && !table.has(required) && i < table.chunkCount(); i++) {
        TableChunk chunk = table.chunk(i);
        if (IntStream.range(0, chunk.size())
            .anyMatch(row -> !store.has(chunk.entity(row), required))) {
          return true;
        }
      }
    }
    return false;
  }
}
