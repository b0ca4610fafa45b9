package dev.gatun.internal.query;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.table.Toggles;
import java.util.ArrayList;
import java.util.List;

/**
 * The types that entities have gained or lost, of those that queries with change filters name. A
 * structural change only notes the entity, so its cost does not depend on how many queries there
 * are. {@link ChangeWatches} holds its lock for all but {@link #hasNews}.
 */
final class ToggledTypes {
  private final EntityStore store;
  private final List<StoredType> toggled = new ArrayList<>();
  private volatile boolean any;

  /** How many types were searched for the tags of archetypes, or -1 if no query asks for them. */
  private volatile int searched = -1;

  ToggledTypes(EntityStore store) {
    this.store = store;
  }

  void follow(Terms terms) {
    for (StoredType type : terms.followed) {
      start(type);
    }
    if (!terms.archetypes.isEmpty() && searched < 0) {
      findArchetypes(false);
    }
  }

  boolean hasNews() {
    int known = searched;
    return any || (known >= 0 && known != store.types().all().size());
  }

  List<StoredType> types() {
    if (searched >= 0) {
      findArchetypes(true);
    }
    return toggled;
  }

  void forget() {
    if (searched >= 0) {
      findArchetypes(false);
    }
    while (!toggled.isEmpty()) {
      toggled.removeLast().group().toggles().clear();
    }
    any = false;
  }

  /** Says that types may be dropped, as after a failed load. */
  void rescan() {
    searched = Math.min(searched, 0);
  }

  /** Any archetype may nest a named one. The entities of a new one have all gained its tag. */
  private void findArchetypes(boolean gained) {
    List<StoredType> all = store.types().all();
    int count = all.size();
    for (int i = Math.max(0, searched); i < count; i++) {
      StoredType tag = all.get(i);
      Toggles toggles = tag.group().toggles();
      if (tag.type().archetype() != null && !toggles.isStarted()) {
        start(tag);
        for (EntityTable table : store.tables().inUse()) {
          if (gained && table.has(tag)) {
            table.forEachEntity(0, toggles::flip);
          }
        }
      }
    }
    searched = count;
  }

  private void start(StoredType type) {
    if (!type.group().toggles().isStarted()) {
      type.group()
          .toggles()
          .start(() -> {
            toggled.add(type);
            any = true;
          });
    }
  }
}
