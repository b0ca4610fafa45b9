package dev.gatun.persist;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.error.ComponentError;
import dev.gatun.error.GatunException;
import dev.gatun.internal.addon.Engine;
import dev.gatun.internal.schedule.SavedSchedule;
import dev.gatun.memory.Storage;
import dev.gatun.persist.load.LoadOptions;
import dev.gatun.persist.load.WorldLoader;
import dev.gatun.registry.Registry;
import dev.gatun.schedule.Schedule;
import dev.gatun.state.FormerName;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Loads saves with settings. Immutable and thread-safe; each setting returns a new loader.
 *
 * {@snippet :
 * SaveFile.loader()
 *     .migrate(Angle.class, (saved, now) -> now.set("radians", Math.toRadians(saved.getDouble("degrees"))))
 *     .load(world, file);
 * }
 */
public final class SaveLoader {
  static final SaveLoader DEFAULT =
      new SaveLoader(new LoadOptions(false, Map.of(), Map.of(), null));

  private final LoadOptions options;

  private SaveLoader(LoadOptions options) {
    this.options = options;
  }

  /**
   * Loads a save even if something is lost, as the {@link LoadReport} and the log then say. That
   * covers a resource that is read later.
   */
  public SaveLoader acceptLosses() {
    return accepting(true);
  }

  /** Refuses a save of which something would be lost, as a new loader does. */
  public SaveLoader strict() {
    return accepting(false);
  }

  /** Takes the annotated types from here, where they are otherwise discovered if need be. */
  public SaveLoader registry(Registry registry) {
    return new SaveLoader(
        new LoadOptions(
            options.acceptsLosses(),
            options.hooks(),
            options.systemNames(),
            requireNonNull(registry)));
  }

  /**
   * Gives a system what was saved under another name: whether it has started up, its own state, and
   * its place in changes and events. A method can say the same with {@link FormerName}. A save or a
   * schedule that lacks the name is not affected.
   */
  public SaveLoader renamedSystem(String former, String present) {
    Map<String, String> names = new HashMap<>(options.systemNames());
    names.put(
        requireNonNull(former, "The former name is null"),
        requireNonNull(present, "The present name is null"));
    return new SaveLoader(
        new LoadOptions(
            options.acceptsLosses(), options.hooks(), Map.copyOf(names), options.registry()));
  }

  /** Adds a migration for a component or event, as {@link #migrate(ComponentType, BiConsumer)}. */
  public SaveLoader migrate(Class<?> type, BiConsumer<Struct, Struct> hook) {
    return migrate(ComponentType.of(type), hook);
  }

  /**
   * Adds a migration. If the saved fields differ from the type's, the hook gets each saved value
   * and what matching by name made of it, and changes the second. Both are valid during the call.
   * The hook answers for all of the type's saved fields, so none of them counts as lost. It must
   * not use the world.
   *
   * @throws GatunException for a heap component, which has no fields
   */
  public SaveLoader migrate(ComponentType<?> type, BiConsumer<Struct, Struct> hook) {
    if (type.storage() == Storage.HEAP) {
      throw ComponentError.WRONG_STORAGE.exception(
          "%s is a heap component, which has no fields to migrate. Use its constructor or a codec."
              .formatted(type));
    }
    Map<String, BiConsumer<Struct, Struct>> hooks = new HashMap<>(options.hooks());
    hooks.merge(type.name(), hook, BiConsumer::andThen);
    return new SaveLoader(
        new LoadOptions(
            options.acceptsLosses(), Map.copyOf(hooks), options.systemNames(), options.registry()));
  }

  /** Loads as {@link SaveFile#load(World, Path)} does. */
  public LoadReport load(World world, Path file) {
    return load(Engine.of(world), file);
  }

  /** Loads as {@link SaveFile#load(Schedule, Path)} does. */
  public LoadReport load(Schedule schedule, Path file) {
    return load(Engine.of(schedule), file);
  }

  private SaveLoader accepting(boolean losses) {
    return new SaveLoader(
        new LoadOptions(losses, options.hooks(), options.systemNames(), options.registry()));
  }

  private LoadReport load(Engine engine, Path file) {
    SavedSchedule schedule = engine.scheduleState();
    WorldLoader loader = new WorldLoader(engine.core(), options);
    loader.load(file, schedule == null ? null : schedule.renaming(options.systemNames()));
    return new LoadReport(loader.losses(), loader.unknownTypes());
  }
}
