package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.value.ObjectHash;
import dev.gatun.memory.Storage;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;

/** Hashes ids, order and all stored values. Stamps and versions are not values, and stay out. */
public final class StateHash {
  private StateHash() {}

  public static long of(EntityStore store) {
    long hash = store.index().hashFreeSlots(0);
    for (EntityTable table : store.tables().inUse()) {
      for (int i = 0; i < table.chunkCount(); i++) {
        hash = mixChunk(hash, table, table.chunk(i));
      }
    }
    // These are summed, as the order in which a program first used them decides nothing.
    long unordered = 0;
    for (StoredType type : store.types().sparse()) {
      unordered += sumSparse(type, requireNonNull(type.sparse()));
    }
    for (SavedState state : store.states()) {
      long stateHash = state.hash();
      unordered += stateHash == 0 ? 0 : Hashes.mix(stateHash, state.name());
    }
    return Hashes.mix(hash, unordered);
  }

  private static long mixChunk(long hash, EntityTable table, TableChunk chunk) {
    long rows = chunk.size();
    hash = Hashes.mix(Hashes.mix(hash, rows), chunk.memory(), 0, rows * Long.BYTES);
    for (StoredType type : table.types()) {
      hash = Hashes.mix(hash, type.type().stableId());
      int first = table.firstColumnOf(type);
      for (int column = first; column < first + type.group().valueColumns(); column++) {
        hash =
            Hashes.mix(hash, chunk.memory(), chunk.offsets()[column], rows * table.stride(column));
      }
    }
    return hash;
  }

  private static long sumSparse(StoredType type, SparseSet set) {
    long stride = type.type().layout().byteSize();
    long sum = 0;
    for (int row = 0; row < set.size(); row++) {
      long hash = Hashes.mix(type.type().stableId(), set.entity(row));
      if (type.type().storage() == Storage.HEAP) {
        hash = ObjectHash.mix(hash, set.objects()[row]);
      } else if (stride > 0) {
        hash =
            Hashes.mix(
                hash, set.memory(), set.offsets()[SparseSet.FIRST_COLUMN] + row * stride, stride);
      }
      sum += hash;
    }
    return sum;
  }
}
