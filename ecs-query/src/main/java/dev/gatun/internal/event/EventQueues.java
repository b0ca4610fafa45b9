package dev.gatun.internal.event;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Event;
import dev.gatun.component.Struct;
import dev.gatun.error.ComponentError;
import dev.gatun.error.GatunException;
import dev.gatun.event.Events;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.SavedState;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.StructureListener;
import dev.gatun.internal.value.Permit;
import dev.gatun.internal.value.StructCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.bits.Segments;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A world's queues of events, and its logs of removed components. */
public final class EventQueues implements StructureListener, SavedState {
  private final EntityStore store;
  private final Map<String, EventQueue> events = new TreeMap<>();
  private final Map<StoredType, Ring> removals = new LinkedHashMap<>();

  /** The queues of both kinds, to go through without an iterator. */
  private final List<EventQueue> all = new ArrayList<>();

  private long restores;
  private boolean listening;

  /** How many of the last queues the restore in progress has made. */
  private int drafted;

  /** The ring of an event, or of a component's removals. */
  private record EventQueue(ComponentType<?> type, Ring ring) {}

  public EventQueues(EntityStore store) {
    this.store = store;
  }

  /** Returns the queue of an event type, which is made on first use. */
  public Ring ringOf(ComponentType<?> type) {
    EventQueue queue = events.get(type.name());
    if (!type.isEvent()) {
      throw ComponentError.NOT_REGISTERED.exception(
          "%s is a component, not an event. Send a record marked @Event.".formatted(type.name()));
    } else if (queue == null) {
      String name = type.name() + " events";
      queue =
          new EventQueue(
              type, new Ring(store.budget(), name, type.layout().byteSize(), type.backlog()));
      events.put(type.name(), queue);
      all.add(queue);
    } else if (!queue.type().equals(type) && !queue.type().layout().equals(type.layout())) {
      throw ComponentError.TYPE_COLLISION.exception(
          "The event %s is defined twice: as %s, and as %s. Rename one."
              .formatted(type.name(), queue.type().layout(), type.layout()));
    }
    return queue.ring();
  }

  /** Returns a writer that appends straight to the queue. */
  public <T> Events.Writer<T> writer(ComponentType<T> type, Permit permit) {
    Ring ring = ringOf(type);
    StructCursor cursor = new StructCursor();
    return event -> {
      permit.check();
      checkEvent(type, event);
      long offset = ring.append();
      cursor.write(type, event, ring.memory(), offset);
    };
  }

  /** Throws unless the value is a whole event of this type. */
  public static void checkEvent(ComponentType<?> type, Object event) {
    if (event instanceof Struct struct && !struct.type().layout().equals(type.layout())) {
      throw ComponentError.BAD_VALUE.exception(
          "A writer of %s was given a %s. Use that event's own writer."
              .formatted(type, struct.type()));
    }
    Values.check(type, requireNonNull(event, "An event is null"));
  }

  public <T> EventReader<T> reader(ComponentType<T> type, Permit permit) {
    EventReader<T> reader = new EventReader<>(type, ringOf(type), permit, store.budget());
    reader.ring().attach(reader);
    return reader;
  }

  public <T> RemovalReader<T> removals(ComponentType<T> type, Permit permit) {
    Ring ring = removalsOf(type);
    RemovalReader<T> reader = new RemovalReader<>(type, ring, permit);
    ring.attach(reader);
    return reader;
  }

  @Override
  public void removing(long entity, StoredType type) {
    Ring ring = removals.get(type);
    if (ring == null || !ring.hasReaders()) {
      return;
    }
    try {
      long offset = ring.append();
      Segments.setLong(ring.memory(), offset, entity);
    } catch (GatunException outOfMemory) {
      // A despawn is how a program frees memory, so it must not fail for lack of it.
      ring.drop();
    }
  }

  @Override
  public String name() {
    return "events";
  }

  @Override
  public long hash() {
    return events.values().stream().mapToLong(queue -> queue.ring().hash()).sum();
  }

  @Override
  public long version() {
    long version = restores;
    for (int i = 0; i < all.size(); i++) {
      version = all.get(i).ring().mixVersion(version);
    }
    return version;
  }

  @Override
  public void save(StateBuffer out) {
    for (int i = 0; i < all.size(); i++) {
      ComponentType<?> type = all.get(i).type();
      out.putObject(type);
      all.get(i).ring().save(out, type.isEvent() ? type : null);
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
      EventQueue queue = all.removeLast();
      events.values().remove(queue);
      removals.values().remove(queue.ring());
      queue.ring().close();
    }
  }

  @Override
  public void restore(StateBuffer in) {
    restores++;
    drafted = 0;
    for (int i = 0; i < all.size(); i++) {
      all.get(i).ring().reset(0, 0);
    }
    load(in, true);
  }

  @Override
  public void trim() {
    all.forEach(queue -> queue.ring().trim());
  }

  @Override
  public void close() {
    all.forEach(queue -> queue.ring().close());
  }

  private void load(StateBuffer in, boolean apply) {
    while (in.hasObjects()) {
      ComponentType<?> type = in.getObject(ComponentType.class);
      (type.isEvent() ? ringOf(type) : removalsOf(type)).load(in, apply);
    }
  }

  private Ring removalsOf(ComponentType<?> type) {
    StoredType stored = store.types().of(type);
    Ring ring = removals.get(stored);
    if (ring == null) {
      if (!listening) {
        listening = true;
        store.listeners().add(this);
      }
      stored.watch();
      ring =
          new Ring(store.budget(), "removals of " + type.name(), Long.BYTES, Event.DEFAULT_BACKLOG);
      removals.put(stored, ring);
      all.add(new EventQueue(type, ring));
    }
    return ring;
  }

  /** Returns the event types that this world has used. */
  public List<ComponentType<?>> types() {
    return events.values().stream().<ComponentType<?>>map(EventQueue::type).toList();
  }
}
