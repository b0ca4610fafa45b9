package dev.gatun.embed.internal.abi;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.component.Struct;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.state.Handles;
import dev.gatun.embed.internal.state.WorldBinding;
import dev.gatun.embed.internal.state.WorldHandle;
import dev.gatun.embed.internal.type.CType;
import dev.gatun.entity.Subscription;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.internal.event.Observers;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Entities;
import dev.gatun.world.World;
import java.util.List;

/** The section "Resources, events and observers" of gatun.h. */
final class ResourceAndEventFunctions {
  /** As components, such resources take part in scheduling, hashing and saving like any other. */
  private static final String RESOURCE_HOLDER = "gatun.resources";

  private static final List<Observers.Trigger> TRIGGERS =
      List.of(Observers.Trigger.ADD, Observers.Trigger.SET, Observers.Trigger.REMOVE);

  private ResourceAndEventFunctions() {}

  /** What a {@code gatun_subscription} stands for. */
  record SubscriptionHandle(WorldBinding binding) {}

  static void setResource(long world, int resource, long data, long size) {
    WorldHandle handle = WorldHandle.of(world);
    CType type = handle.type(resource);
    Class<?> javaResource = type.resourceClass();
    if (javaResource != null) {
      handle.setResource(javaResource, type.readResource(data, size));
      return;
    }
    Struct value = type.read(data, size);
    long holder = holder(handle);
    if (handle.commands() != null || handle.store().has(holder, type.stored())) {
      handle.change(
          () -> Values.write(type.type(), value, handle.point(holderOf(handle, type), type, true)));
    } else if (holder != Entities.NONE) {
      handle.world().add(holder, value);
    } else {
      World direct = handle.world();
      direct.names().set(direct.spawn(value, Disabled.class), RESOURCE_HOLDER);
    }
  }

  static void resource(long world, int resource, long data, long size) {
    WorldHandle handle = WorldHandle.of(world);
    CType type = handle.type(resource);
    type.checkBuffer(data, size);
    Class<?> javaResource = type.resourceClass();
    if (javaResource != null) {
      type.write(handle.resource(javaResource), data);
    } else {
      handle.read(() ->
          Values.readInto(
              type.type(),
              handle.point(holderOf(handle, type), type, false),
              Pointers.all(),
              data));
    }
  }

  @SuppressWarnings("unchecked") // A writer takes a struct of its type as well as a record.
  static void send(long world, int event, long data, long size) {
    WorldHandle handle = WorldHandle.of(world);
    CType type = handle.type(event);
    handle.writer((ComponentType<Object>) type.type()).send(type.read(data, size));
  }

  static void receive(long world, int event, long data, long size, long received, long missed) {
    Pointers.required(received, "received");
    WorldHandle handle = WorldHandle.of(world);
    CType type = handle.type(event);
    type.checkBuffer(data, size);
    Events.Reader<?> reader = handle.reader(type.type());
    if (missed != 0) {
      Pointers.setLong(missed, reader.missed());
    }
    boolean any = reader.next();
    Pointers.setBoolean(received, any);
    if (any) {
      type.write(reader.get(), data);
    }
  }

  static void backlog(long world, int event, long backlog) {
    Pointers.required(backlog, "backlog");
    ComponentType<?> type = WorldHandle.of(world).type(event).type();
    Pointers.setInt(backlog, type.hasBacklog() ? type.backlog() : 0);
  }

  static void observe(
      long world, int component, int trigger, long observer, long user, long subscription) {
    WorldBinding binding = WorldHandle.direct(world);
    if (trigger < 1 || trigger > TRIGGERS.size()) {
      throw EmbedError.BAD_CONSTANT.exception(
          "%s is no trigger. Use one such as GATUN_ON_ADD.".formatted(trigger));
    }
    Subscription made =
        binding.observe(
            binding.catalog().get(component),
            TRIGGERS.get(trigger - 1),
            Pointers.required(observer, "observer"),
            user);
    Pointers.setLongUnlessNull(
        subscription, binding.open(new SubscriptionHandle(binding), made::close));
  }

  static void subscriptionClose(long subscription) {
    WorldBinding binding =
        Handles.get(subscription, SubscriptionHandle.class, "subscription").binding();
    binding.store().check();
    binding.close(subscription);
  }

  private static long holder(WorldHandle handle) {
    return handle.names().find(RESOURCE_HOLDER).orElse(Entities.NONE);
  }

  private static long holderOf(WorldHandle handle, CType type) {
    long holder = holder(handle);
    if (!handle.store().has(holder, type.stored())) {
      throw WorldError.MISSING_RESOURCE.exception(
          "The world has no resource %s. Set it first, on the world itself.".formatted(type));
    }
    return holder;
  }
}
