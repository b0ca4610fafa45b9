package dev.gatun.embed.internal.abi;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.CBuffer;
import dev.gatun.embed.internal.raw.NativePaths;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.state.WorldBinding;
import dev.gatun.embed.internal.state.WorldHandle;
import dev.gatun.persist.LoadReport;
import dev.gatun.persist.SaveFile;
import dev.gatun.persist.SaveLoader;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import dev.gatun.world.WorldBuilder;
import java.util.List;

/** The section "Worlds" of gatun.h. */
final class WorldFunctions {
  private static final int OPTIONS_BYTES = 24;
  private static final int LOAD_OPTIONS_BYTES = 16;
  private static final ThreadLocal<CBuffer> LOSSES = ThreadLocal.withInitial(CBuffer::new);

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
    Pointers.setLong(result, new WorldBinding(world, built, true, null).handle());
  }

  static void worldClose(long world) {
    WorldBinding binding = WorldHandle.direct(world);
    if (!binding.ownsWorld()) {
      throw EmbedError.BAD_HANDLE.exception(
          "This world belongs to a Java host. Leave closing it to the host.");
    }
    binding.close();
  }

  static void entityCount(long world, long count) {
    Pointers.setLong(
        Pointers.required(count, "count"), WorldHandle.of(world).store().index().aliveCount());
  }

  static void stateHash(long world, long hash) {
    Pointers.setLong(
        Pointers.required(hash, "hash"), WorldHandle.direct(world).world().stateHash());
  }

  static void save(long world, long path) {
    SaveFile.save(WorldHandle.direct(world).schedule(), NativePaths.read(path));
  }

  static void load(long world, long path) {
    loadWith(world, path, 0, 0);
  }

  static void loadWith(long world, long path, long options, long losses) {
    WorldBinding binding = WorldHandle.direct(world);
    SaveLoader loader = SaveFile.loader().registry(binding.catalog().registry());
    if (options != 0) {
      Pointers.checkStructSize(options, LOAD_OPTIONS_BYTES, "gatun_load_options");
      loader = Pointers.getBoolean(options + 4) ? loader.acceptLosses() : loader;
      List<String> names = Pointers.texts(Pointers.getLong(options + 8));
      if (names.size() % 2 != 0) {
        throw EmbedError.NULL_ARGUMENT.exception(
            "renamed_systems gives no present name for %s. List the names in pairs."
                .formatted(names.getLast()));
      }
      for (int i = 0; i < names.size(); i += 2) {
        loader = loader.renamedSystem(names.get(i), names.get(i + 1));
      }
    }
    LoadReport report = loader.load(binding.schedule(), NativePaths.read(path));
    Pointers.setLongUnlessNull(losses, LOSSES.get().put(String.join("\n", report.losses())));
  }

  static void commands(long world, long deferred) {
    Pointers.required(deferred, "deferred");
    WorldHandle handle = WorldHandle.of(world);
    Pointers.setLong(
        deferred, handle.commands() != null ? world : handle.binding().deferredHandle());
  }

  static void flush(long world) {
    WorldHandle.direct(world).world().flush();
  }

  static void skippedCommands(long world, long count) {
    Pointers.setLong(
        Pointers.required(count, "count"), WorldHandle.direct(world).world().skippedCommands());
  }
}
