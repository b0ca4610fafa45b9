package dev.gatun.internal.query;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.event.RemovalReader;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.table.Toggles;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A world's queries with change filters, which it holds weakly. It tells them of entities that
 * began or ceased to match, and gives them their places after a restore or load.
 *
 * <p>A snapshot holds the place of each. A file holds none, so the world keeps those of its last
 * save. A query without a saved place sees as added only what no query had yet run on.
 */
public final class ChangeWatches implements SavedState {
  private static final String NAME = "change filters";

  private final EntityStore store;
  private final ToggledTypes toggled;
  private final List<Entry> entries = new ArrayList<>();

  /** Stands for this world in a snapshot. */
  private final Object identity = new Object();

  private final StateBuffer lastSave;

  /** For the restore in progress, the slots whose values it replaces. */
  private final Map<StoredType, BitSet> rolledBack = new HashMap<>();

  private final List<BitSet> spareSets = new ArrayList<>();
  private long lastSaveClock;
  private int lastSaveEntities;
  private long nextId;
  private int purgeAt = 16;

  /** One query. The world's entries and a snapshot's are both in the order of their ids. */
  static final class Entry extends WeakReference<ChangeWatch> {
    private final long id;

    /** Whether the restore in progress is of its schedule, or has given it a place. */
    private boolean scheduled;

    private boolean placed;

    private Entry(ChangeWatch watch, long id) {
      super(watch);
      this.id = id;
    }

    void expectPlace() {
      scheduled = true;
    }
  }

  public ChangeWatches(EntityStore store) {
    this.store = store;
    this.lastSave = new StateBuffer(NAME, store.budget().unlimited(), false, Origin.MEMORY);
    this.toggled = new ToggledTypes(store);
  }

  public static ChangeWatches of(EntityStore store) {
    return (ChangeWatches) requireNonNull(store.state(NAME));
  }

  /**
   * Asks, before a restore, which slots will get other values of the types that are watched. The
   * systems of a restored schedule need none of that, as they return to the past themselves.
   */
  public void findRolledBack(BiConsumer<StoredType, BitSet> finder) {
    for (int i = 0; i < entries.size(); i++) {
      ChangeWatch watch = entries.get(i).get();
      if (watch == null || entries.get(i).scheduled || watch.since == 0) {
        continue;
      }
      for (StoredType type : watch.terms.changed) {
        if (!rolledBack.containsKey(type)) {
          BitSet slots = spareSets.isEmpty() ? new BitSet() : spareSets.removeLast();
          slots.clear();
          rolledBack.put(type, slots);
          finder.accept(type, slots);
        }
      }
    }
  }

  @Override
  public String name() {
    return NAME;
  }

  /** What a reader has seen is no part of the world's state. */
  @Override
  public long hash() {
    return 0;
  }

  @Override
  public synchronized void save(StateBuffer out) {
    if (out.isPortable()) {
      save(lastSave.clear());
      lastSaveClock = store.stamp();
      lastSaveEntities = store.index().aliveCount();
      return;
    }
    catchUp();
    out.putObject(identity);
    for (int i = 0; i < entries.size(); i++) {
      ChangeWatch watch = entries.get(i).get();
      if (watch != null) {
        out.putObject(watch.terms.spec.terms());
        out.putLong(entries.get(i).id);
        savePlace(watch, out);
      }
    }
  }

  @Override
  public void prepare(StateBuffer in) {
    catchUp();
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void restore(StateBuffer in) {
    toggled.forget();
    boolean loaded = in.isPortable();
    if (loaded
        && lastSaveClock == store.stamp()
        && lastSaveEntities == store.index().aliveCount()) {
      in = lastSave.rewind();
    }
    boolean hasPlaces = !in.isPortable() && in.hasObjects();
    boolean own = hasPlaces && in.getObject() == identity;
    if (hasPlaces) {
      givePlaces(in, own);
    }
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      ChangeWatch watch = entry.get();
      if (watch == null) {
        continue;
      } else if (entry.scheduled || (loaded && watch.terms.watchesOnlyChanged())) {
        watch.reset(0);
        continue;
      } else if (!entry.placed && !(own && watch.isNew())) {
        // A run takes a stamp, so none has seen what bears the clock's.
        SavedWatch.rewind(watch, store.stamp() - 1, null);
      }
      SavedWatch.holdRolledBack(watch, rolledBack);
    }
    abandon();
  }

  @Override
  public void abandon() {
    toggled.rescan();
    if (!rolledBack.isEmpty()) {
      spareSets.addAll(rolledBack.values());
      rolledBack.clear();
    }
    for (int i = 0; i < entries.size(); i++) {
      entries.get(i).scheduled = false;
      entries.get(i).placed = false;
    }
  }

  @Override
  public void close() {
    lastSave.close();
  }

  synchronized Entry add(ChangeWatch watch) {
    catchUp();
    if (entries.size() >= purgeAt) {
      purge();
    }
    toggled.follow(watch.terms);
    entries.add(new Entry(watch, nextId++));
    return entries.getLast();
  }

  /**
   * Comes before each use of a watch. Only a structural change leaves work here, and none overlaps
   * a read, so no thread uses a watch while another does this work.
   */
  void catchUp() {
    if (toggled.hasNews()) {
      tellOfMoves();
    }
  }

  private synchronized void tellOfMoves() {
    List<StoredType> types = toggled.types();
    boolean dropped = false;
    for (int i = 0; !types.isEmpty() && i < entries.size(); i++) {
      ChangeWatch watch = entries.get(i).get();
      dropped |= watch == null;
      for (int t = 0; watch != null && !watch.isNew() && t < types.size(); t++) {
        if (watch.terms.follows(types.get(t))) {
          tell(watch, types, t);
        }
      }
    }
    toggled.forget();
    if (dropped) {
      purge();
    }
  }

  /** Tells of the entities that gained or lost one of the types, and none before it. */
  private void tell(ChangeWatch watch, List<StoredType> types, int place) {
    Toggles toggles = types.get(place).group().toggles();
    for (int i = 0; i < toggles.size(); i++) {
      long entity = toggles.entity(i);
      boolean first = toggles.isFlipped(entity) && store.isAlive(entity);
      for (int t = 0; first && t < place; t++) {
        first =
            !(watch.terms.follows(types.get(t))
                && types.get(t).group().toggles().isFlipped(entity));
      }
      if (first) {
        watch.moved(entity, types);
      }
    }
  }

  /** In another world, a query takes the place of one with the same terms, in their order. */
  private void givePlaces(StateBuffer in, boolean own) {
    Map<Object, Queue<Entry>> byTerms = own || entries.isEmpty() ? Map.of() : byTerms();
    for (int next = 0; in.hasObjects(); ) {
      Queue<Entry> alike = byTerms.get(in.getObject(List.class));
      long id = in.getLong();
      while (own && next < entries.size() && entries.get(next).id < id) {
        next++;
      }
      boolean found = own && next < entries.size() && entries.get(next).id == id;
      givePlace(in, found ? entries.get(next) : alike == null ? null : alike.poll());
    }
  }

  private static void savePlace(ChangeWatch watch, StateBuffer out) {
    synchronized (watch) {
      out.putLong(watch.since);
      SavedWatch.save(watch, out);
      for (int term = 0; term < watch.removals.size(); term++) {
        out.putLong(watch.removals.get(term).position());
      }
      out.putLong(-1);
    }
  }

  private static void givePlace(StateBuffer in, @Nullable Entry entry) {
    ChangeWatch watch = entry == null || entry.scheduled ? null : entry.get();
    long since = in.getLong();
    Blob held = in.getBlob();
    if (entry != null && watch != null) {
      entry.placed = true;
      SavedWatch.rewind(watch, since, held);
    }
    int term = 0;
    for (long position = in.getLong(); position >= 0; position = in.getLong()) {
      if (watch != null) {
        RemovalReader<?> reader = watch.removals.get(term++);
        reader.seek(Math.min(position, reader.ring().end()));
      }
    }
  }

  private Map<Object, Queue<Entry>> byTerms() {
    Map<Object, Queue<Entry>> byTerms = new HashMap<>();
    for (Entry entry : entries) {
      ChangeWatch watch = entry.get();
      if (watch != null && !entry.scheduled) {
        byTerms.computeIfAbsent(watch.terms.spec.terms(), _ -> new ArrayDeque<>()).add(entry);
      }
    }
    return byTerms;
  }

  private void purge() {
    entries.removeIf(entry -> entry.refersTo(null));
    purgeAt = Math.max(16, 2 * entries.size());
  }

  /**
   * The types that entities have gained or lost, of those that queries with change filters name. A
   * structural change only notes the entity, so its cost does not depend on how many queries there
   * are. {@link ChangeWatches} holds its lock for all but {@link #hasNews}.
   */
  private static final class ToggledTypes {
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
}
