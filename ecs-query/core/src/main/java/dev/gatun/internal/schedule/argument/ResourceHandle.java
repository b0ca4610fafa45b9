package dev.gatun.internal.schedule.argument;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.WorldError;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.world.ResourceEntry;
import dev.gatun.world.ResourceMut;
import java.util.Optional;

/** A system's access to one resource. */
public final class ResourceHandle<T> implements ResourceMut<T> {
  private final ResourceEntry<T> entry;
  private final String system;
  private final AccessScope scope;
  private final boolean writes;
  private Optional<T> wrapped = Optional.empty();

  public ResourceHandle(ResourceEntry<T> entry, String system, AccessScope scope, boolean writes) {
    this.entry = entry;
    this.system = system;
    this.scope = scope;
    this.writes = writes;
  }

  @Override
  public T get() {
    scope.check();
    return entry.get(system);
  }

  /** Allocates only when the resource was replaced. */
  @SuppressWarnings("ReferenceEquality")
  public Optional<T> find() {
    scope.check();
    Optional<T> known = wrapped;
    if (known.orElse(null) != entry.find()) {
      known = Optional.ofNullable(entry.find());
      wrapped = known;
    }
    return known;
  }

  @Override
  public void set(T value) {
    if (!writes) {
      throw WorldError.UNDECLARED_ACCESS.exception(
          "The system %s only reads the resource %s. Declare it with writes()."
              .formatted(system, entry.type().getSimpleName()));
    }
    scope.checkConfined();
    entry.set(entry.type().cast(requireNonNull(value, "The resource is null")));
  }
}
