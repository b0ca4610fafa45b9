package dev.gatun.embed.internal.state;

import dev.gatun.embed.internal.raw.NativeCalls;
import dev.gatun.embed.internal.raw.Space;
import dev.gatun.embed.internal.type.CType;
import dev.gatun.embed.internal.type.Catalog;
import dev.gatun.entity.Subscription;
import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.addon.Engine;
import dev.gatun.internal.event.Observers;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;
import java.lang.invoke.MethodHandle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A world and its schedule as C uses them. It owns every handle and callback that C made for them.
 */
public final class Binding implements AutoCloseable {
  private static final MethodHandle OBSERVER =
      NativeCalls.downcall(int.class, long.class, long.class, long.class, long.class);

  private final World world;
  private final Engine engine;
  private final WorldCore core;
  private final Schedule schedule;
  private final Catalog catalog;
  private final boolean ownsWorld;
  private final @Nullable ReentrantLock interpreter;
  private final Map<Long, Runnable> cleanups = new ConcurrentHashMap<>();
  private final Map<String, NativeSystem> systems = new LinkedHashMap<>();

  /** The schedule's name of each Java system, by the name with which C added it. */
  private final Map<String, String> javaSystems = new LinkedHashMap<>();

  private final long handle;
  private long deferredHandle;
  private volatile boolean closed;

  /** Callbacks hold {@code interpreter}, if there is one, as it takes one thread at a time. */
  public Binding(
      World world, Schedule schedule, boolean ownsWorld, @Nullable ReentrantLock interpreter) {
    this.world = world;
    this.engine = Engine.of(world);
    this.core = engine.core();
    core.store().check();
    if (!Engine.of(schedule).core().equals(core)) {
      throw WorldError.OTHER_WORLD.exception(
          "The schedule is of another world. Give one that was built for this world.");
    }
    this.schedule = schedule;
    this.catalog = new Catalog(core);
    this.ownsWorld = ownsWorld;
    this.interpreter = interpreter;
    this.handle = open(new WorldStage(this, false), () -> {});
  }

  /** Returns the {@code gatun_world} of the world itself. */
  public long handle() {
    return handle;
  }

  public World world() {
    return world;
  }

  public Engine engine() {
    return engine;
  }

  public WorldCore core() {
    return core;
  }

  public Schedule schedule() {
    return schedule;
  }

  public Catalog catalog() {
    return catalog;
  }

  public boolean ownsWorld() {
    return ownsWorld;
  }

  public synchronized long deferredHandle() {
    if (deferredHandle == 0) {
      deferredHandle = open(new WorldStage(this, true), () -> {});
    }
    return deferredHandle;
  }

  /** Returns a new handle. The clean-up runs when it or the binding is closed. */
  public long open(Object target, Runnable cleanup) {
    long opened = Handles.open(target);
    cleanups.put(opened, cleanup);
    return opened;
  }

  public void close(long owned) {
    Runnable cleanup = cleanups.remove(owned);
    Handles.close(owned);
    if (cleanup != null) {
      cleanup.run();
    }
  }

  public void add(NativeSystem system, SystemSpec spec) {
    addOnce(spec);
    systems.put(spec.name(), system);
  }

  public void addJavaSystem(String name) {
    SystemSpec spec = SystemSpec.of(catalog.registry().system(name));
    addOnce(spec);
    javaSystems.put(name, spec.name());
  }

  private void addOnce(SystemSpec spec) {
    core.store().check();
    if (schedule.systems().stream().anyMatch(other -> other.name().equals(spec.name()))) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "The schedule has a system named %s already. Remove it first, or use another name."
              .formatted(spec.name()));
    }
    schedule.add(spec);
  }

  public void remove(String name) {
    String scheduled = systems.containsKey(name) ? name : javaSystems.getOrDefault(name, name);
    schedule.remove(scheduled);
    javaSystems.values().remove(scheduled);
    NativeSystem removed = systems.remove(name);
    if (removed != null) {
      removed.close();
    }
  }

  public Subscription observe(CType type, Observers.Trigger trigger, long function, long user) {
    core.store().check();
    Space value = new Space();
    return core.observers()
        .observe(
            type.component(),
            trigger,
            (entity, current) -> {
              long address = value.reserve(type.size());
              type.write(current, address);
              enterCallback();
              try {
                LastFailure.check(
                    (int) NativeCalls.call(OBSERVER, function, handle, entity, address, user));
              } finally {
                leaveCallback();
                java.lang.ref.Reference.reachabilityFence(value);
              }
            });
  }

  /** An interpreter that ticks waits inside this call, so callbacks on other threads may use it. */
  public void tick(double seconds) {
    int holds = interpreter == null ? 0 : interpreter.getHoldCount();
    for (int i = 0; i < holds; i++) {
      leaveCallback();
    }
    try {
      schedule.tick(seconds);
    } finally {
      for (int i = 0; i < holds; i++) {
        enterCallback();
      }
    }
  }

  /** Removes C's systems and observers and ends its handles. It is refused during a tick. */
  @Override
  public void close() {
    if (closed) {
      return;
    } else if (core.store().guard().isTicking()) {
      throw WorldError.WORLD_BUSY.exception(
          "The world is in a tick. Close it after the tick ends.");
    }
    if (ownsWorld) {
      // First, so that C hears of leases and slabs while it is still subscribed.
      world.close();
      schedule.close();
    } else {
      removeSystems();
    }
    abandon();
  }

  /** Ends the handles, and leaves the world and the schedule as they are. */
  public void abandon() {
    closed = true;
    List.copyOf(cleanups.keySet()).forEach(this::close);
  }

  void enterCallback() {
    if (interpreter != null) {
      interpreter.lock();
    }
  }

  void leaveCallback() {
    if (interpreter != null) {
      interpreter.unlock();
    }
  }

  void checkOpen() {
    if (closed) {
      throw WorldError.CLOSED.exception(
          "The native side of this system is closed. Remove the system first.");
    }
  }

  private void removeSystems() {
    for (String name :
        Stream.concat(systems.keySet().stream(), javaSystems.keySet().stream()).toList()) {
      try {
        remove(name);
      } catch (GatunException gone) {
        // The host closed the world or the schedule first, or removed the system itself.
      }
    }
  }
}
