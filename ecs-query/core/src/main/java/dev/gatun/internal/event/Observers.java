package dev.gatun.internal.event;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.entity.Observer;
import dev.gatun.entity.Subscription;
import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.StructureListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Queues a world's observer calls as changes happen, and makes them in order once each is done. */
public final class Observers implements StructureListener, SavedState.Unsaved {
  /** The longest chain of observers in which each triggers the next. */
  public static final int MAX_CHAIN = 1_000_000;

  private static final long WAITING_PER_ENTITY = 16;
  private static final int TRIGGERS = Trigger.values().length;

  /** What an observer hears of. */
  public enum Trigger {
    ADD,
    SET,
    REMOVE
  }

  private final EntityStore store;
  private final WaitingChanges waiting;

  /** By {@link #numberOf} their component and trigger. */
  private @Nullable Audience[] audiences = {};

  /** Those that are called for the oldest change, and how many of them have been. */
  private Registration<?>[] calling = {};

  private int called;
  private int chain;
  private boolean held;

  public Observers(EntityStore store) {
    this.store = store;
    this.waiting = new WaitingChanges(store.budget());
  }

  public <T> Subscription observe(
      ComponentType<T> type, Trigger trigger, Observer<? super T> observer) {
    requireNonNull(observer, "The observer is null");
    StoredType stored = store.types().of(type);
    if (audiences.length == 0) {
      store.listeners().add(this);
      store.attach(this);
    }
    stored.watch();
    int number = numberOf(stored, trigger);
    if (number >= audiences.length) {
      audiences = Arrays.copyOf(audiences, 2 * number + 1);
    }
    Audience audience = audiences[number];
    if (audience == null) {
      audience = new Audience(type);
      audiences[number] = audience;
    }
    Registration<T> registration = new Registration<>(type, observer, audience, waiting.added());
    audience.add(registration);
    return registration;
  }

  /**
   * Makes calls wait even after their change is complete, or no longer. Returns the old setting.
   */
  public boolean hold(boolean holds) {
    boolean before = held;
    held = holds;
    return before;
  }

  public boolean haveWaitingCalls() {
    return waiting.size() > 0;
  }

  @Override
  public void added(long entity, StoredType type) {
    queue(entity, type, Trigger.ADD);
  }

  @Override
  public void replaced(long entity, StoredType type) {
    queue(entity, type, Trigger.SET);
  }

  @Override
  public void removing(long entity, StoredType type) {
    queue(entity, type, Trigger.REMOVE);
  }

  /** Makes one call at a time, so that cascades of other listeners finish between observers. */
  @Override
  public boolean runDeferred() {
    if (held || !haveWaitingCalls()) {
      return false;
    }
    Audience audience = requireNonNull(audiences[waiting.audience()]);
    if (called == 0) {
      checkProgress(audience.type);
      calling = audience.members();
    }
    chain = waiting.chain();
    try {
      if (called < calling.length) {
        call(calling[called++]);
      }
    } finally {
      chain = 0;
      // An observer may have closed the world.
      if (called == calling.length && haveWaitingCalls()) {
        called = 0;
        waiting.remove(audience.type);
      }
    }
    return true;
  }

  @Override
  public String name() {
    return "observers";
  }

  @Override
  public void trim() {
    if (!haveWaitingCalls()) {
      waiting.close();
    }
  }

  @Override
  public void close() {
    waiting.close();
  }

  @SuppressWarnings("EnumOrdinal") // The numbers never leave this class.
  private static int numberOf(StoredType type, Trigger trigger) {
    return type.id() * TRIGGERS + trigger.ordinal();
  }

  private void queue(long entity, StoredType type, Trigger trigger) {
    int number = numberOf(type, trigger);
    Audience audience = number < audiences.length ? audiences[number] : null;
    if (audience != null && audience.open > 0) {
      waiting.add(entity, number, chain + 1, audience.type, store.peek(entity, type));
    }
  }

  private <T> void call(Registration<T> to) {
    if (!to.closed && to.from <= waiting.removed()) {
      to.observer.accept(waiting.entity(), waiting.value(to.type));
    }
  }

  private void checkProgress(ComponentType<?> type) {
    if (waiting.chain() > MAX_CHAIN) {
      throw stop("%s times in a row".formatted(MAX_CHAIN), type);
    }
    // Observers that each trigger several calls fill the memory long before their chain is long.
    long others = waiting.size() - 1;
    if (waiting.chain() > 2
        && others > MAX_CHAIN + WAITING_PER_ENTITY * store.index().slotCount()) {
      throw stop("until %s calls were waiting".formatted(others), type);
    }
  }

  private GatunException stop(String extent, ComponentType<?> type) {
    waiting.close();
    return WorldError.OBSERVER_LOOP.exception(
        "Observers triggered each other %s, last on %s. Make one stop when nothing changes."
            .formatted(extent, type));
  }

  /**
   * The observers of one component and trigger, in the order of adding. Any thread may close one.
   */
  private static final class Audience {
    final ComponentType<?> type;
    volatile int open;
    private final List<Registration<?>> registrations = new ArrayList<>();
    private volatile Registration<?> @Nullable [] members;

    Audience(ComponentType<?> type) {
      this.type = type;
    }

    synchronized void add(Registration<?> registration) {
      registrations.add(registration);
      open++;
      members = null;
    }

    /** The closed ones leave together, so that closing many takes linear time. */
    synchronized void close(Registration<?> closing) {
      if (closing.closed) {
        return;
      }
      closing.closed = true;
      members = null;
      if (--open <= registrations.size() / 2) {
        registrations.removeIf(registration -> registration.closed);
      }
    }

    /** Returns an array that later changes leave alone. */
    Registration<?>[] members() {
      Registration<?>[] known = members;
      return known != null ? known : listMembers();
    }

    private synchronized Registration<?>[] listMembers() {
      registrations.removeIf(registration -> registration.closed);
      Registration<?>[] listed = registrations.toArray(Registration<?>[]::new);
      members = listed;
      return listed;
    }
  }

  private static final class Registration<T> implements Subscription {
    final ComponentType<T> type;
    final Observer<? super T> observer;

    /** The number of the first change that it hears of. */
    final long from;

    volatile boolean closed;
    private final Audience audience;

    Registration(
        ComponentType<T> type, Observer<? super T> observer, Audience audience, long from) {
      this.type = type;
      this.observer = observer;
      this.audience = audience;
      this.from = from;
    }

    @Override
    public void close() {
      audience.close(this);
    }
  }
}
