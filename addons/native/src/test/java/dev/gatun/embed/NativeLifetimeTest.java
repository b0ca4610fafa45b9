package dev.gatun.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Event;
import dev.gatun.embed.c.NativeWorld;
import dev.gatun.embed.internal.state.WorldHandle;
import dev.gatun.embed.lua.LuaHost;
import dev.gatun.event.Events;
import dev.gatun.schedule.Schedule;
import dev.gatun.world.World;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a native handle keeps: its world, and the events that it has not read. */
class NativeLifetimeTest {
  @Event
  record Drip(int n) {}

  @Event(backlog = 2)
  record Latest(int n) {}

  @Test
  @Timeout(120)
  void aHandleKeepsAnUnclosedWorldUntilItIsClosed() throws InterruptedException {
    World world = World.create();
    world.spawn(new Samples.Heat(0, 1));
    WeakReference<World> weak = new WeakReference<>(world);
    long handle =
        NativeWorld.of(world, Schedule.builder(world).threads(1).build()).handle().address();
    world = null;
    System.gc();
    assertThat(WorldHandle.direct(handle).world().entityCount()).isOne();

    WorldHandle.direct(handle).close();
    while (!weak.refersTo(null)) {
      System.gc();
      Thread.sleep(10);
    }
  }

  @Test
  void aScheduleOfAnotherWorldIsRefused() {
    try (World world = World.create();
        World other = World.create();
        Schedule schedule = Schedule.builder(other).threads(1).build()) {
      assertThatThrownBy(() -> NativeWorld.of(world, schedule)).hasMessageStartingWith("E318");
      assertThatThrownBy(() -> LuaHost.open(world, schedule)).hasMessageStartingWith("E318");
    }
  }

  @Test
  void luaLosesEventsOnlyIfItOrTheirTypeAsks() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).threads(1).build();
        LuaHost lua = LuaHost.open(world, schedule)) {
      lua.run(
          """
          world = require('gatun').world()
          local Drip, Latest = world:component('Drip'), world:component('Latest')
          first = {}
          local function listen(name, type)
            world:system(name, { receive = type }, function()
              local event, missed = type.receive()()
              first[name] = event and event.n .. ' after ' .. missed
            end)
          end
          listen('all', Drip) listen('latest', Latest)
          """);
      schedule.tick(1);
      flood(world);
      for (int n = 0; n < 5; n++) {
        world.writer(Latest.class).send(new Latest(n));
      }
      schedule.tick(1);
      lua.run("world:spawn(first.all) world:spawn(first.latest)");
      assertThat(world.names().find("0 after 0")).isPresent();
      assertThat(world.names().find("3 after 3")).isPresent();
    }
  }

  @Test
  void aLuaReaderThatWasIdleAndLostEventsIsToldOnce() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).threads(1).build();
        LuaHost lua = LuaHost.open(world, schedule)) {
      lua.run("world = require('gatun').world() Drip = world:component('Drip') Drip.receive()()");
      for (int tick = 0; tick < 3; tick++) {
        schedule.tick(1);
      }
      flood(world);
      assertThatThrownBy(() -> lua.run("Drip.receive()()")).hasMessageContaining("E319");
      lua.run("assert(Drip.receive()().n == 5) Drip.receive { drop = true }()");
      flood(world);
      lua.run("world:spawn(tostring(select(2, Drip.receive { drop = true }()) > 0))");
      assertThat(world.names().find("true")).isPresent();
    }
  }

  private static void flood(World world) {
    Events.Writer<Drip> drips = world.writer(Drip.class);
    for (int n = 0; n < Event.DEFAULT_BACKLOG + 5; n++) {
      drips.send(new Drip(n));
    }
  }
}
