package dev.gatun.embed.internal.abi;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.state.CTerms;
import dev.gatun.embed.internal.state.NativeSystem;
import dev.gatun.embed.internal.state.WorldBinding;
import dev.gatun.embed.internal.state.WorldHandle;
import dev.gatun.schedule.SystemSpec;

/** The section "Systems" of gatun.h. */
final class SystemFunctions {
  private static final int SYSTEM_BYTES = 72;
  private static final int PARALLEL = 1;
  private static final int ON_CALLING_THREAD = 2;
  private static final int EXCLUSIVE = 4;

  private SystemFunctions() {}

  static void addSystem(long world, long struct) {
    WorldBinding binding = WorldHandle.direct(world);
    Pointers.checkStructSize(Pointers.required(struct, "system"), SYSTEM_BYTES, "gatun_system");
    int flags = Pointers.getInt(struct + 4);
    String name = Pointers.text(Pointers.getLong(struct + 8), "name");
    CTerms terms =
        CTerms.read(
            binding.catalog(), Pointers.getLong(struct + 32), Pointers.getLong(struct + 40));
    NativeSystem system =
        new NativeSystem(
            binding, name, terms, Pointers.getLong(struct + 16), Pointers.getLong(struct + 24));
    SystemSpec spec =
        switch (flags) {
          case 0 -> system.whole();
          case PARALLEL -> system.parallel();
          case ON_CALLING_THREAD -> system.whole().onCallingThread();
          case EXCLUSIVE, EXCLUSIVE | ON_CALLING_THREAD -> system.exclusive();
          default ->
              throw EmbedError.BAD_CONSTANT.exception(
                  "The system %s has the flags %s. Give it at most one.".formatted(name, flags));
        };
    for (String later : Pointers.texts(Pointers.getLong(struct + 48))) {
      spec = spec.before(later);
    }
    for (String earlier : Pointers.texts(Pointers.getLong(struct + 56))) {
      spec = spec.after(earlier);
    }
    long phase = Pointers.getLong(struct + 64);
    binding.add(system, phase == 0 ? spec : spec.inPhase(Pointers.text(phase, "phase")));
  }

  static void addJavaSystem(long world, long name) {
    WorldHandle.direct(world).addJavaSystem(Pointers.text(name, "name"));
  }

  static void removeSystem(long world, long name) {
    WorldHandle.direct(world).remove(Pointers.text(name, "name"));
  }

  static void systemVisited(long world, long chunkCount) {
    WorldHandle.of(world).visited(chunkCount);
  }

  static void tick(long world, double delta) {
    WorldHandle.direct(world).tick(delta);
  }
}
