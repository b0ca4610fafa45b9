package dev.gatun.world;

import dev.gatun.entity.Subscription;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.Slab;
import java.util.List;
import java.util.function.Consumer;

/** The native memory that a world holds. It follows the rules of {@link World}. */
public final class WorldMemory {
  private final EntityStore store;

  WorldMemory(EntityStore store) {
    this.store = store;
  }

  /** Returns the bytes of slabs, the entity index and all queues and sets. Any thread may ask. */
  public long bytesHeld() {
    return store.budget().held();
  }

  /** Returns the most that {@link #bytesHeld} may be. */
  public long budget() {
    return store.budget().limit();
  }

  /** Returns the slabs that hold the tables and lattices now, oldest first. */
  public List<Slab> slabs() {
    store.check();
    return store.slabs().slabs();
  }

  /**
   * Calls the listener before each slab is freed, so that an importer can let go of it. That
   * happens on {@link #trim}, when the budget is nearly reached, and when the world closes. For a
   * world that was never closed, it happens on another thread, once nothing can reach the slab.
   */
  public Subscription onSlabRelease(Consumer<Slab> listener) {
    store.guard().checkOpen();
    store.slabs().addReleaseListener(listener);
    return () -> store.slabs().removeReleaseListener(listener);
  }

  /**
   * Gives memory back, for example after a mass despawn: slabs that hold no entity, and the unused
   * room of sparse components, relations, commands and events. The entity index keeps its 8 bytes a
   * slot. This is a structural change.
   */
  public void trim() {
    store.trim();
  }
}
