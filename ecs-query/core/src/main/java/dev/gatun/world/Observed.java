package dev.gatun.world;

import dev.gatun.component.ComponentType;
import dev.gatun.entity.Observer;
import dev.gatun.entity.Subscription;
import dev.gatun.internal.event.Observers;
import dev.gatun.internal.world.WorldCore;

/**
 * Adds observers of one component. They fire alike for direct calls, commands and calls for a whole
 * query, and never for writes through views. It follows the rules of {@link World}.
 *
 * @param <T> the component
 */
public final class Observed<T> {
  private final WorldCore core;
  private final ComponentType<T> type;

  Observed(WorldCore core, ComponentType<T> type) {
    this.core = core;
    this.type = type;
  }

  /** Hears of each entity that gains the component, by a spawn too. */
  public Subscription onAdd(Observer<? super T> observer) {
    return on(Observers.Trigger.ADD, observer);
  }

  /** Hears of each call that replaces the value, and gets the new one. */
  public Subscription onSet(Observer<? super T> observer) {
    return on(Observers.Trigger.SET, observer);
  }

  /** Hears of each entity that loses the component, by a despawn too, and gets the last value. */
  public Subscription onRemove(Observer<? super T> observer) {
    return on(Observers.Trigger.REMOVE, observer);
  }

  private Subscription on(Observers.Trigger trigger, Observer<? super T> observer) {
    core.store().check();
    return core.observers().observe(type, trigger, observer);
  }
}
