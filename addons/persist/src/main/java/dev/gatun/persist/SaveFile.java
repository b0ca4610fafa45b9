package dev.gatun.persist;

import dev.gatun.error.GatunException;
import dev.gatun.internal.addon.Engine;
import dev.gatun.persist.format.WorldWriter;
import dev.gatun.persist.io.BlockInput;
import dev.gatun.schedule.Schedule;
import dev.gatun.world.World;
import java.nio.file.Path;

/**
 * Binary saves, which hold all that a snapshot does and still load after the components change.
 * Call these between ticks, on the thread that uses the world.
 *
 * {@snippet :
 * SaveFile.save(world, Path.of("slot1.gatun"));
 * SaveFile.load(world, Path.of("slot1.gatun"));
 * }
 */
public final class SaveFile {
  private SaveFile() {}

  /**
   * Saves a world, and returns once the file is on the disk. A failure or a crash leaves an earlier
   * file whole.
   *
   * @throws GatunException if the file cannot be written, commands wait, or an object has no codec
   */
  public static void save(World world, Path file) {
    WorldWriter.save(Engine.of(world).core(), null, file);
  }

  /** Saves a schedule's world and what the schedule remembers, as a snapshot of it holds. */
  public static void save(Schedule schedule, Path file) {
    Engine engine = Engine.of(schedule);
    WorldWriter.save(engine.core(), engine.scheduleState(), file);
  }

  /**
   * Replaces all of a world with a save, as restoring a snapshot does. The world's budget must hold
   * both until the call returns. Register types that are defined at run time first.
   *
   * @throws GatunException if the file is missing, damaged or too large, or if some of it would be
   *     lost and {@link SaveLoader#acceptLosses} was not called; the world is then as it was
   */
  public static LoadReport load(World world, Path file) {
    return loader().load(world, file);
  }

  /**
   * Loads a schedule's world, and what the saved schedule remembered of systems of the same names.
   */
  public static LoadReport load(Schedule schedule, Path file) {
    return loader().load(schedule, file);
  }

  /** Returns a loader, to which settings and migrations can be added. */
  public static SaveLoader loader() {
    return SaveLoader.DEFAULT;
  }

  /**
   * Returns what a save holds, with no need for its classes. It reads all of the file.
   *
   * @throws GatunException if the file is missing, or fails a checksum
   */
  public static SaveInfo inspect(Path file) {
    return BlockInput.read(file, SaveInfo::read);
  }
}
