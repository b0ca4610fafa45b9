package dev.gatun.internal.state.object;

import dev.gatun.component.Ref;
import java.util.Set;

/**
 * Knows the objects by which a program reaches a world, such as queries, views, readers and
 * schedules. One that a resource keeps adds nothing to the world's state.
 */
final class WorldHandles {
  /** What implements the public interfaces. */
  private static final String INTERNAL = "dev.gatun.internal.";

  /** By name, as these classes depend on this package, some from other modules. */
  private static final Set<String> PUBLIC =
      Set.of(
          "dev.gatun.embed.c.NativeWorld",
          "dev.gatun.embed.lua.LuaHost",
          "dev.gatun.render.Renderer",
          "dev.gatun.render.Assets",
          "dev.gatun.schedule.Schedule",
          "dev.gatun.schedule.WorkerPool",
          "dev.gatun.world.ArchetypeStore",
          "dev.gatun.world.Observed",
          "dev.gatun.world.WorldMemory");

  private static final Set<String> STATES =
      Set.of("dev.gatun.snapshot.Snapshot", "dev.gatun.world.World");

  private static final ClassValue<Boolean> IS_HANDLE = DeclaredTypes.cached(WorldHandles::decide);

  private WorldHandles() {}

  static boolean isHandle(Class<?> type) {
    return IS_HANDLE.get(type);
  }

  /** Returns whether objects of the class hold a whole state of their own, behind such handles. */
  static boolean hidesState(Class<?> type) {
    return STATES.contains(type.getName());
  }

  private static boolean decide(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    return !type.isRecord()
        && (type.getName().startsWith(INTERNAL)
            || (type.isHidden() && hidesState(type.getNestHost()))
            || Ref.class.isAssignableFrom(type)
            || PUBLIC.contains(type.getName())
            || (parent != null && isHandle(parent)));
  }
}
