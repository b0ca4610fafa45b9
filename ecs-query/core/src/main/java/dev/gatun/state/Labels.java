package dev.gatun.state;

import dev.gatun.entity.Subscription;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Says what the ids in a world's components stand for, where that lies outside the world, as a mesh
 * does. Saves carry the labels, so that a later program can name what it lacks. They are not in the
 * state hash, and a program that knows nothing of them keeps them from a load to its next save.
 *
 * <p>Any thread may call these at any time.
 */
public interface Labels {
  /** Gives an id, such as {@code "sound 7"}, this program's label. Loads and restores keep it. */
  void put(String id, String label);

  /**
   * Returns the labels, by id, of the save that the world's state comes from. The next save has
   * these, and the program's own for all other ids.
   */
  Map<String, String> loaded();

  /** Drops the loaded labels of ids that are no longer used, so that they do not pile up. */
  void forget(Predicate<String> unused);

  /**
   * Calls the listener after each load of a save, and now if there has been one. It runs on the
   * thread that loads, and may use the world.
   */
  Subscription afterLoad(Runnable listener);
}
