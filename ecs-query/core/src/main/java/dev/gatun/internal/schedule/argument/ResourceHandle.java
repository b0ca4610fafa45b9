package dev.gatun.internal.schedule.argument;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.WorldError;
import dev.gatun.internal.value.Permit;
import dev.gatun.internal.world.ResourceSlot;
import dev.gatun.world.ResourceMut;
import java.util.Optional;

/** A system's access to one resource. */
public final class ResourceHandle<T> implements ResourceMut<T> {
  private final ResourceSlot<T> slot;
  private final String asker;
  private final Permit permit;
  private final boolean writes;
  private Optional<T> wrapped = Optional.empty();

  public ResourceHandle(ResourceSlot<T> slot, String system, Permit permit, boolean writes) {
    this.slot = slot;
    this.asker = "The system " + system;
    this.permit = permit;
    this.writes = writes;
  }

  @Override
  public T get() {
    permit.check();
    return slot.get(asker);
  }

  /** Allocates only when the resource was replaced. */
  @SuppressWarnings("ReferenceEquality")
  public Optional<T> find() {
    permit.check();
    Optional<T> known = wrapped;
    if (known.orElse(null) != slot.find()) {
      known = Optional.ofNullable(slot.find());
      wrapped = known;
    }
    return known;
  }

  @Override
  public void set(T value) {
    if (!writes) {
      throw WorldError.UNDECLARED_ACCESS.exception(
          "%s only reads the resource %s. Declare it with writes()."
              .formatted(asker, slot.type().getSimpleName()));
    }
    permit.checkConfined();
    slot.set(slot.type().cast(requireNonNull(value, "The resource is null")));
  }
}
