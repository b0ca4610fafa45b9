package dev.gatun.embed.internal.state;

import dev.gatun.command.Commands;
import dev.gatun.component.ComponentType;
import dev.gatun.embed.internal.type.CType;
import dev.gatun.event.Events;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.world.World;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The world between ticks or in an exclusive system, with its changes made at once or recorded. */
final class HostHandle extends WorldHandle {
  private final World world;
  private final boolean deferred;
  private final Map<ComponentType<?>, Events.Reader<?>> readers = new HashMap<>();

  HostHandle(WorldBinding binding, boolean deferred) {
    super(binding, binding.core().store());
    this.world = binding.world();
    this.deferred = deferred;
  }

  @Override
  public @Nullable Commands commands() {
    return deferred ? world.commands() : null;
  }

  @Override
  public <T> Events.Writer<T> writer(ComponentType<T> event) {
    return world.writer(event);
  }

  @Override
  public Events.Reader<?> reader(ComponentType<?> event) {
    return readers.computeIfAbsent(event, world::reader);
  }

  @Override
  public Object resource(Class<?> type) {
    return world.resource(type);
  }

  @Override
  public <T> void setResource(Class<T> type, Object value) {
    world.setResource(type, type.cast(value));
  }

  @Override
  void check() {
    store().check();
  }

  @Override
  boolean isShared() {
    return true;
  }

  @Override
  void checkLookup(CType type, boolean writes) {}

  @Override
  void markWritten(long entity, CType type, ComponentCursor at) {
    store().grantWrite(at, type.stored(), store().stamp());
    if (type.type().isTracked()) {
      at.markChanged(type.stored().group().changedColumn());
    }
  }
}
