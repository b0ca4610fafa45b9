package dev.gatun.internal.event;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Event;
import dev.gatun.error.ComponentError;
import dev.gatun.error.GatunException;
import dev.gatun.event.Events;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.StructureListener;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A world's queues of events, and its logs of removed components. Threads that read the world may
 * open readers at once.
 */
public final class EventQueues implements StructureListener, SavedState {
  private final EntityStore store;
  private final Map<String, EventQueue> events = new HashMap<>();

  /** The logs by the ids of their components. */
  private @Nullable Ring[] removals = {};

  /** The queues of both kinds, in the order of making. */
  private final List<Ring> all = new ArrayList<>();

  /** Holds an event that may still be refused, since its place in a ring may hold an unread one. */
  private final NativeBuffer draft;

  private long tick;
  private long restores;
  private boolean listening;

  /** How many of the last queues the restore in progress has made. */
  private int drafted;

  private record EventQueue(Ring ring, EventEncoder encoder) {}

  public EventQueues(EntityStore store) {
    this.store = store;
    this.draft = new NativeBuffer(store.budget(), "an event");
  }

  /** Counts a tick of any schedule. Readers that sit one out become idle. */
  public void beginTick() {
    tick++;
  }

  /** Returns the queue of an event type, which is made on first use. */
  public Ring ringOf(ComponentType<?> type) {
    return queueOf(type).ring();
  }

  /** Returns a writer that appends straight to the queue. */
  public <T> Events.Writer<T> writer(ComponentType<T> type, AccessScope scope) {
    EventQueue queue = queueOf(type);
    Ring ring = queue.ring();
    EventEncoder encoder = ring.type().equals(type) ? queue.encoder() : new EventEncoder(type);
    return event -> {
      scope.checkConfined();
      try (var _ = store.guard().change()) {
        send(event, encoder, ring);
      }
    };
  }

  public <T> EventReader<T> reader(ComponentType<T> type, AccessScope scope) {
    EventReader<T> reader = new EventReader<>(type, ringOf(type), scope);
    reader.attach();
    return reader;
  }

  public <T> RemovalReader<T> removals(ComponentType<T> type, AccessScope scope) {
    RemovalReader<T> reader = new RemovalReader<>(type, removalsOf(type), scope);
    reader.attach();
    return reader;
  }

  @Override
  public void removing(long entity, StoredType type) {
    Ring ring = type.id() < removals.length ? removals[type.id()] : null;
    if (ring == null || !ring.hasReaders()) {
      return;
    }
    long offset;
    try {
      offset = ring.append();
    } catch (GatunException outOfMemory) {
      // A despawn is how a program frees memory, so it must not fail for lack of it.
      offset = ring.appendDropping();
    }
    if (offset >= 0) {
      Segments.setLong(ring.memory(), offset, entity);
    }
  }

  @Override
  public String name() {
    return "events";
  }

  @Override
  public synchronized long hash() {
    return all.stream()
        .filter(ring -> ring.holdsEvents() && !ring.isTransient())
        .mapToLong(Ring::hash)
        .sum();
  }

  @Override
  public synchronized long version() {
    long version = restores;
    for (int i = 0; i < all.size(); i++) {
      version = all.get(i).isTransient() ? version : all.get(i).mixVersion(version);
    }
    return version;
  }

  @Override
  public synchronized void save(StateBuffer out) {
    for (int i = 0; i < all.size(); i++) {
      if (!all.get(i).isTransient()) {
        out.putObject(all.get(i).type());
        all.get(i).save(out);
      }
    }
  }

  @Override
  public void prepare(StateBuffer in) {
    int before = all.size();
    try {
      load(in, false);
    } finally {
      drafted = all.size() - before;
    }
  }

  /** A queue that stayed would keep the program from defining its type in another way. */
  @Override
  public void abandon() {
    for (; drafted > 0; drafted--) {
      Ring ring = all.removeLast();
      if (ring.holdsEvents()) {
        events.remove(ring.type().name());
      } else {
        removals[Arrays.asList(removals).indexOf(ring)] = null;
      }
      ring.close();
    }
  }

  @Override
  public void restore(StateBuffer in) {
    restores++;
    drafted = 0;
    for (int i = 0; i < all.size(); i++) {
      if (!all.get(i).isTransient()) {
        all.get(i).reset(0, 0);
      }
    }
    load(in, true);
  }

  @Override
  public void trim() {
    draft.close();
    all.forEach(Ring::trim);
  }

  @Override
  public void close() {
    draft.close();
    all.forEach(Ring::close);
  }

  /** Returns the event types that this world has used, by name. */
  public synchronized List<ComponentType<?>> types() {
    return all.stream()
        .filter(Ring::holdsEvents)
        .<ComponentType<?>>map(Ring::type)
        .sorted(Comparator.comparing(ComponentType::name))
        .toList();
  }

  private void send(Object event, EventEncoder encoder, Ring ring) {
    encoder.check(event);
    if (encoder.holdsEntities()) {
      int bytes = ring.type().layout().byteSize();
      draft.reserve(bytes);
      encoder.write(event, draft.memory(), 0);
      long offset = ring.append();
      MemorySegment.copy(draft.memory(), 0, ring.memory(), offset, bytes);
    } else {
      long offset = ring.append();
      encoder.write(event, ring.memory(), offset);
    }
  }

  private void load(StateBuffer in, boolean apply) {
    while (in.hasObjects()) {
      ComponentType<?> type = in.getObject(ComponentType.class);
      (type.isEvent() ? ringOf(type) : removalsOf(type)).load(in, apply);
    }
  }

  private synchronized EventQueue queueOf(ComponentType<?> type) {
    EventQueue queue = events.get(type.name());
    if (!type.isEvent()) {
      throw ComponentError.NOT_REGISTERED.exception(
          "%s is a component, not an event. Send a record marked @Event.".formatted(type.name()));
    } else if (queue == null) {
      queue = new EventQueue(newRing(type), new EventEncoder(type));
      events.put(type.name(), queue);
    }
    ComponentType<?> known = queue.ring().type();
    if (!known.equals(type) && !known.layout().equals(type.layout())) {
      throw ComponentError.TYPE_COLLISION.exception(
          "The event %s is defined twice: as %s, and as %s. Rename one."
              .formatted(type.name(), known.layout(), type.layout()));
    }
    return queue;
  }

  private synchronized Ring removalsOf(ComponentType<?> type) {
    StoredType stored = store.types().of(type);
    if (stored.id() >= removals.length) {
      removals = Arrays.copyOf(removals, 2 * stored.id() + 1);
    }
    Ring ring = removals[stored.id()];
    if (ring == null) {
      if (!listening) {
        listening = true;
        store.listeners().add(this);
      }
      stored.watch();
      ring = newRing(type);
      removals[stored.id()] = ring;
    }
    return ring;
  }

  private Ring newRing(ComponentType<?> type) {
    int backlog = type.isEvent() ? type.backlog() : Event.DEFAULT_BACKLOG;
    all.add(new Ring(type, backlog, store.budget(), () -> tick));
    return all.getLast();
  }
}
