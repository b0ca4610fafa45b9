package dev.gatun.persist.load;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.Storage;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.persist.format.Manifest;
import dev.gatun.persist.format.TreeFormat;
import dev.gatun.persist.io.BlockInput;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** Reads a save's columns into a draft whose types are stored as the saved ones are. */
final class ColumnReader {
  private static final String BAD_ID = "an entity's id is impossible, or is used twice";

  private final BlockInput in;
  private final DraftStore draft;
  private final Function<ComponentType<?>, StoredType> types;

  /** {@code types} gives the draft's type for each saved one. */
  ColumnReader(BlockInput in, DraftStore draft, Function<ComponentType<?>, StoredType> types) {
    this.in = in;
    this.draft = draft;
    this.types = types;
  }

  /** Heap components are left as trees. */
  void read(Manifest manifest) throws IOException {
    draft.index().openSlots((int) manifest.entities() + manifest.deadSlots());
    for (int i = 0; i < manifest.deadSlots(); i++) {
      in.check(draft.index().claimDead(in.getLong()), BAD_ID);
    }
    for (Manifest.Section table : manifest.tables()) {
      readTable(table.types().stream().map(types).toList(), table.count());
    }
    for (Manifest.Section set : manifest.sets()) {
      readSet(types.apply(set.types().getFirst()), set.count());
    }
    in.check(in.remaining() == 0, "it holds more than it counts");
    draft.tables().forEach(this::checkPromises);
  }

  /** Typed stores and systems rely on what an archetype promises. */
  private void checkPromises(EntityTable table, List<TableChunk> chunks) {
    ArchetypeType<?> archetype = table.archetype();
    if (archetype == null) {
      return;
    }
    for (StoredType part : requireNonNull(table.archetypeTag()).parts()) {
      in.check(
          !archetype.promises(part.type()) || draft.allHave(table, chunks, part),
          "an entity lacks what its archetype promises");
    }
  }

  /** The members are in the file's order, which a rename may have made differ from the table's. */
  private void readTable(List<StoredType> members, int rows) throws IOException {
    EntityTable table = draft.store().tables().tableOf(members);
    List<TableChunk> chunks = draft.addTable(table, rows, /* zeroed= */ false);
    for (TableChunk chunk : chunks) {
      readColumn(chunk, 0);
      in.check(draft.index().claim(chunk), BAD_ID);
    }
    for (StoredType type : members) {
      for (int column = 0; column < type.group().columnCount(); column++) {
        for (TableChunk chunk : chunks) {
          readColumn(chunk, table.firstColumnOf(type) + column);
        }
      }
    }
    readStamps(members, chunks, rows);
  }

  private void readColumn(TableChunk chunk, int column) throws IOException {
    in.get(
        chunk.memory(),
        chunk.offsets()[column],
        (long) chunk.table().stride(column) * chunk.size());
  }

  /** Runs are the writer's chunks. A chunk that ends elsewhere takes the latest of its runs. */
  private void readStamps(List<StoredType> members, List<TableChunk> chunks, int rows)
      throws IOException {
    int next = 0;
    long nextStart = 0;
    long end = 0;
    for (int runs = in.getCount("runs of rows", Integer.BYTES); runs > 0; runs--) {
      int length = in.getInt();
      in.check(length > 0 && end + length <= rows, "its stamps do not fit its rows");
      int first = nextStart > end ? next - 1 : next;
      for (end += length; nextStart < end; next++) {
        nextStart += chunks.get(next).size();
      }
      for (StoredType type : members) {
        long changed = in.getLong();
        long added = in.getLong();
        for (TableChunk chunk : chunks.subList(first, next)) {
          DraftStore.raiseStamps(chunk, chunk.table().placeOf(type.id()), changed, added);
        }
      }
    }
    in.check(end == rows, "its stamps do not fit its rows");
  }

  private void readSet(StoredType type, int count) throws IOException {
    SparseSet set = draft.setOf(type, count);
    int[] rows = new int[count];
    for (int i = 0; i < count; i++) {
      long entity = in.getLong();
      in.check(
          draft.index().locate(entity) != EntityIndex.NOWHERE && set.rowOf(entity) < 0, BAD_ID);
      rows[i] = set.add(entity, 0);
    }
    for (int column = SparseSet.FIRST_COLUMN; column < set.offsets().length; column++) {
      for (int row : rows) {
        in.get(set.memory(), set.offset(row, column), set.stride(column));
      }
    }
    set.restoreStamps(in.getLong(), in.getLong());
    for (int i = 0; type.type().storage() == Storage.HEAP && i < count; i++) {
      set.objects()[rows[i]] = TreeFormat.read(in);
    }
  }
}
