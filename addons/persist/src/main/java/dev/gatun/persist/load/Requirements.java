package dev.gatun.persist.load;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.TypeTable;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.persist.format.Manifest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What today's types require of saved entities, less what the saved program had removed. */
final class Requirements {
  private final TypeTable types;
  private final Set<List<String>> removed = new HashSet<>();

  Requirements(TypeTable types, Manifest manifest, Conversions conversions) {
    this.types = types;
    StateBuffer pairs = manifest.states().get(Manifest.REMOVED_REQUIREMENTS);
    while (pairs != null && pairs.hasObjects()) {
      ComponentType<?> type = conversions.presentOf(pairs.getObject(ComponentType.class));
      ComponentType<?> required = conversions.presentOf(pairs.getObject(ComponentType.class));
      removed.add(List.of(type.name(), required.name()));
    }
  }

  /**
   * Adds to an entity's types all that they require. Only those that it was saved with may lack
   * any.
   */
  void complete(Set<StoredType> all, Set<StoredType> saved) {
    Deque<StoredType> pending = new ArrayDeque<>(all);
    while (!pending.isEmpty()) {
      StoredType type = pending.remove();
      of(type, saved.contains(type)).stream().filter(all::add).forEach(pending::add);
    }
  }

  boolean areMetBy(DraftStore draft) {
    return draft.tables().entrySet().stream()
            .allMatch(table -> areMetBy(draft, table.getKey(), table.getValue()))
        && draft.sets().entrySet().stream()
            .allMatch(set ->
                of(set.getKey(), true).stream()
                    .allMatch(required ->
                        set.getValue().entities().allMatch(entity -> draft.has(entity, required))));
  }

  private boolean areMetBy(DraftStore draft, EntityTable table, List<TableChunk> chunks) {
    return table.types().stream()
        .flatMap(type -> of(type, true).stream())
        .allMatch(required -> draft.allHave(table, chunks, required));
  }

  private List<StoredType> of(StoredType type, boolean wasSaved) {
    return type.requirements().stream()
        .filter(required -> !wasSaved || !wasRemoved(type.type(), required))
        .map(types::of)
        .toList();
  }

  private boolean wasRemoved(ComponentType<?> type, ComponentType<?> required) {
    return removed.contains(List.of(type.name(), required.name()));
  }
}
