package dev.gatun.embed.internal.abi;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.state.Binding;
import dev.gatun.embed.internal.state.Stage;
import dev.gatun.persist.SaveFile;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import dev.gatun.world.WorldBuilder;
import java.nio.file.Path;

/** The section "Worlds" of gatun.h. */
final class WorldFunctions {
  private static final int OPTIONS_BYTES = 24;

  private WorldFunctions() {}

  static void worldCreate(long options, long result) {
    Pointers.required(result, "world");
    WorldBuilder settings = World.builder();
    int threads = 0;
    if (options != 0) {
      Pointers.checkStructSize(options, OPTIONS_BYTES, "gatun_world_options");
      threads = Pointers.getInt(options + 4);
      long budget = Pointers.getLong(options + 16);
      settings
          .seed(Pointers.getLong(options + 8))
          .memoryBudget(budget > 0 ? budget : Long.MAX_VALUE);
    }
    World world = settings.build();
    ScheduleBuilder schedule = Schedule.builder(world);
    Schedule built = (threads == 0 ? schedule : schedule.threads(threads)).build();
    Pointers.setLong(result, new Binding(world, built, true, null).handle());
  }

  static void worldClose(long world) {
    Binding binding = Stage.direct(world);
    if (!binding.ownsWorld()) {
      throw EmbedError.BAD_HANDLE.exception(
          "This world belongs to a Java host. Leave closing it to the host.");
    }
    binding.close();
  }

  static void entityCount(long world, long count) {
    Pointers.setLong(
        Pointers.required(count, "count"), Stage.of(world).store().index().aliveCount());
  }

  static void stateHash(long world, long hash) {
    Pointers.setLong(Pointers.required(hash, "hash"), Stage.direct(world).world().stateHash());
  }

  static void save(long world, long path) {
    SaveFile.save(Stage.direct(world).schedule(), Path.of(Pointers.text(path, "path")));
  }

  static void load(long world, long path) {
    Binding binding = Stage.direct(world);
    SaveFile.loader()
        .registry(binding.catalog().registry())
        .load(binding.schedule(), Path.of(Pointers.text(path, "path")));
  }

  static void commands(long world, long deferred) {
    Pointers.required(deferred, "deferred");
    Stage stage = Stage.of(world);
    Pointers.setLong(deferred, stage.commands() != null ? world : stage.binding().deferredHandle());
  }

  static void flush(long world) {
    Stage.direct(world).world().flush();
  }
}
