package dev.gatun.internal.event;

import dev.gatun.component.ComponentType;
import dev.gatun.entity.Observer;
import dev.gatun.entity.Subscription;
import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.StructureListener;
import dev.gatun.internal.value.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Queues a world's observer calls as changes happen, and makes them in order once each is done. */
public final class Observers implements StructureListener {
  /** The longest chain of observers in which each triggers the next. */
  public static final int MAX_CHAIN = 1_000_000;

  private static final long WAITING_PER_ENTITY = 16;

  /** What an observer hears of. */
  public enum Trigger {
    ADD,
    SET,
    REMOVE
  }

  private final EntityStore store;
  private final Map<StoredType, List<Registration<?>>> byType = new HashMap<>();
  private final Deque<Call<?>> pending = new ArrayDeque<>();
  private int chain;

  public Observers(EntityStore store) {
    this.store = store;
  }

  public <T> Subscription observe(
      ComponentType<T> type, Trigger trigger, Observer<? super T> observer) {
    StoredType stored = store.types().of(type);
    if (byType.isEmpty()) {
      store.listeners().add(this);
    }
    stored.watch();
    List<Registration<?>> registrations =
        byType.computeIfAbsent(stored, _ -> new CopyOnWriteArrayList<>());
    Registration<T> registration = new Registration<>(type, trigger, observer, registrations);
    registrations.add(registration);
    return registration;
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
  public boolean settle() {
    Call<?> call = pending.poll();
    if (call == null || store.guard().isClosed()) {
      chain = 0;
      return false;
    }
    chain = call.chain();
    if (chain > MAX_CHAIN) {
      pending.clear();
      throw WorldError.OBSERVER_LOOP.exception(
          "Observers triggered each other %s times in a row, last on %s. Make one stop when nothing changes."
              .formatted(MAX_CHAIN, call.to().type));
    }
    // Observers that each trigger several calls fill the heap long before their chain is long.
    int waiting = pending.size();
    if (chain > 2 && waiting > MAX_CHAIN + WAITING_PER_ENTITY * store.index().slotCount()) {
      pending.clear();
      throw WorldError.OBSERVER_LOOP.exception(
          "Observers triggered each other until %s calls were waiting, last on %s. Make one stop when nothing changes."
              .formatted(waiting, call.to().type));
    }
    call.make();
    return true;
  }

  private void queue(long entity, StoredType type, Trigger trigger) {
    for (Registration<?> registration : byType.getOrDefault(type, List.of())) {
      if (registration.trigger == trigger) {
        pending.add(capture(registration, entity, type));
      }
    }
  }

  /** A record's constructor may refuse the stored value, which must not stop the change halfway. */
  private <T> Call<T> capture(Registration<T> to, long entity, StoredType type) {
    Supplier<T> value;
    try {
      T read = Values.read(to.type, store.peek(entity, type));
      value = () -> read;
    } catch (RuntimeException e) {
      value =
          () -> {
            throw e;
          };
    }
    return new Call<>(to, entity, value, chain + 1);
  }

  private record Call<T>(Registration<T> to, long entity, Supplier<T> value, int chain) {
    void make() {
      if (to.among.contains(to)) {
        to.observer.accept(entity, value.get());
      }
    }
  }

  private static final class Registration<T> implements Subscription {
    private final ComponentType<T> type;
    private final Trigger trigger;
    private final Observer<? super T> observer;
    private final List<Registration<?>> among;

    Registration(
        ComponentType<T> type,
        Trigger trigger,
        Observer<? super T> observer,
        List<Registration<?>> among) {
      this.type = type;
      this.trigger = trigger;
      this.observer = observer;
      this.among = among;
    }

    @Override
    public void close() {
      among.remove(this);
    }
  }
}
