package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.object.ObjectHash;
import dev.gatun.internal.state.object.StructHash;
import dev.gatun.memory.Field;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;

/**
 * Hashes ids, order, the seed and all stored values. Stamps and versions are not values, and stay
 * out. It changes nothing, so any number of threads may run it at once.
 */
public final class StateHash {
  private StateHash() {}

  public static long of(EntityStore store, long seed) {
    long hash = store.index().hashFreeSlots(Hashes.mix(0, seed));
    for (EntityTable table : store.tables().inUse()) {
      for (int i = 0; i < table.chunkCount(); i++) {
        hash = mixChunk(hash, table, table.chunk(i));
      }
    }
    // These are summed, as the order in which a program first used them decides nothing.
    long unordered = 0;
    ObjectHash objects = new ObjectHash(store.objects());
    for (StoredType type : store.types().sparse()) {
      unordered += sumSparse(type.type(), requireNonNull(type.sparse()), objects);
    }
    for (SavedState state : store.states()) {
      long stateHash = state.hash();
      unordered += stateHash == 0 ? 0 : Hashes.mix(Hashes.mix(0, stateHash), state.name());
    }
    return Hashes.mix(Hashes.mix(hash, unordered), objects.finish());
  }

  private static long mixChunk(long hash, EntityTable table, TableChunk chunk) {
    long rows = chunk.size();
    hash = Hashes.mix(Hashes.mix(hash, rows), chunk.memory(), 0, rows * Long.BYTES);
    for (StoredType type : table.types()) {
      hash = Hashes.mix(hash, type.type().stableId());
      Layout layout = type.type().layout();
      int first = table.firstColumnOf(type);
      for (int column = 0; column < type.group().valueColumns(); column++) {
        long start = chunk.offsets()[first + column];
        if (type.type().storage() == Storage.SPLIT) {
          Field field = layout.fields().get(column);
          hash = StructHash.mix(hash, field.type(), chunk.memory(), start, rows * field.byteSize());
        } else {
          for (long row = 0; row < rows; row++) {
            hash = StructHash.mix(hash, layout, chunk.memory(), start + row * layout.byteSize());
          }
        }
      }
    }
    return hash;
  }

  private static long sumSparse(ComponentType<?> type, SparseSet set, ObjectHash objects) {
    long sum = 0;
    for (int row = set.nextRow(0); row >= 0; row = set.nextRow(row + 1)) {
      long hash = Hashes.mix(Hashes.mix(0, type.stableId()), set.entity(row));
      if (type.storage() == Storage.HEAP) {
        objects.add(hash, requireNonNull(set.objects()[row]), type.valueClass());
      } else if (type.layout().byteSize() > 0) {
        long offset = set.offset(row, SparseSet.FIRST_COLUMN);
        hash = StructHash.mix(hash, type.layout(), set.memory(), offset);
      }
      // After one step alone, different terms could have one sum.
      sum += Hashes.mix(Hashes.mix(hash, 0), 0);
    }
    return sum;
  }
}
