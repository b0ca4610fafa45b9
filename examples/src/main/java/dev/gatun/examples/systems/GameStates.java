package dev.gatun.examples.systems;

import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;

/** An enum resource is a state, with systems that run in it, on entering it and on leaving it. */
final class GameStates {
  enum Mode {
    MENU,
    PLAYING
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world)
                .add(say("wait for a key").inState(Mode.MENU))
                .add(say("close the menu").onExit(Mode.MENU))
                .add(say("load the level").onEnter(Mode.PLAYING))
                .add(say("play").inState(Mode.PLAYING))
                .add(say("save").inState(Mode.PLAYING).every(3).after("play"))
                .build()) {
      world.setResource(Mode.MENU);
      schedule.tick(1 / 60.0);
      world.setResource(Mode.PLAYING);
      schedule.tick(1 / 60.0);
      schedule.tick(1 / 60.0);
    }
  }

  private static SystemSpec say(String text) {
    return SystemSpec.builder(text).once(context -> IO.println(text));
  }
}

/* Output:
 * wait for a key
 * close the menu
 * load the level
 * play
 * play
 * save
 */
