package dev.gatun.persist.load;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.error.ComponentError;
import dev.gatun.internal.addon.Engine;
import dev.gatun.internal.schedule.SavedSchedule;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.object.Mismatches;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Storage;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.persist.error.FileError;
import dev.gatun.persist.format.Manifest;
import dev.gatun.persist.format.SavedType;
import dev.gatun.persist.io.BlockInput;
import dev.gatun.persist.type.ProgramTypes;
import dev.gatun.registry.Registry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One load. All that can fail works on a {@link DraftStore}, so that a failure changes nothing. */
public final class WorldLoader implements Origin {
  private static final String ACCEPTING =
      "Or accept the losses: SaveFile.loader().acceptLosses() in Java, accept_losses in the options of gatun_load_with or of Lua's load, or --accept-losses in the demo.";

  private final WorldCore core;
  private final @Nullable SavedState schedule;
  private final EntityStore store;
  private final Options options;
  private final ProgramTypes program;
  private final Set<String> losses = new LinkedHashSet<>();
  private final List<String> unknownTypes = new ArrayList<>();
  private final Map<SavedState, StateBuffer> states = new LinkedHashMap<>();
  private DraftStore draft;

  /**
   * How to load.
   *
   * @param acceptsLosses whether a load that loses something goes ahead
   * @param hooks migrations by the present names of their types
   * @param systemNames the present names of renamed systems, by their saved ones
   * @param registry the annotated types, or null to search for them
   */
  public record Options(
      boolean acceptsLosses,
      Map<String, BiConsumer<Struct, Struct>> hooks,
      Map<String, String> systemNames,
      @Nullable Registry registry) {}

  public WorldLoader(Engine engine, Options options) {
    SavedSchedule saved = engine.scheduleState();
    this.core = engine.core();
    core.checkRestorable();
    this.schedule = saved == null ? null : saved.renaming(options.systemNames());
    this.store = core.store();
    this.options = options;
    this.program = new ProgramTypes(engine, options.registry());
    this.draft = new DraftStore(store);
  }

  public void load(Path file) {
    // Only the columns show that an entity lacks what is now required, so then they are read again.
    try (var _ = store.guard().structuralChange()) {
      if (!load(file, false)) {
        draft = new DraftStore(store);
        load(file, true);
      }
    }
    losses.forEach(loss -> Mismatches.LOGGED.lost(file + ": " + loss));
    core.labels().announceLoad();
  }

  /** Returns false, with nothing changed, if the entities turn out to need a migration. */
  private boolean load(Path file, boolean migrate) {
    try (Manifest manifest = new Manifest();
        DraftStore _ = draft) {
      int typesBefore = store.types().all().size();
      try {
        Conversions conversions =
            BlockInput.read(file, in -> readEntities(in, manifest, migrate)).orElse(null);
        if (conversions == null) {
          draft.close();
          store.types().truncate(typesBefore);
          return false;
        }
        thawHeapComponents();
        convertStates(manifest, conversions);
        states.forEach(SavedState::prepare);
        checkLosses(file);
        store.leases().awaitAll();
      } catch (RuntimeException | Error e) {
        states.keySet().forEach(SavedState::abandon);
        draft.close();
        store.types().truncate(typesBefore);
        throw e;
      }
      draft.install();
      core.resume(manifest.clock(), manifest.seed());
      states.forEach((state, buffer) -> state.restore(buffer.rewind()));
    } finally {
      states.values().forEach(StateBuffer::close);
    }
    return true;
  }

  public List<String> losses() {
    return List.copyOf(losses);
  }

  public List<String> unknownTypes() {
    return List.copyOf(unknownTypes);
  }

  @Override
  public void lost(String text) {
    losses.add(text);
  }

  @Override
  public boolean acceptsLosses() {
    return options.acceptsLosses();
  }

  @Override
  public @Nullable Class<?> resource(String name) {
    return program.resource(name);
  }

  @Override
  public boolean isAlive(long entity) {
    return draft.index().locate(entity) != EntityIndex.NOWHERE;
  }

  private void checkLosses(Path file) {
    if (!losses.isEmpty() && !options.acceptsLosses()) {
      throw FileError.MIGRATION_FAILED.exception(
          "%s was not loaded, as this would be lost:\n- %s\n%s"
              .formatted(file, String.join("\n- ", losses), ACCEPTING));
    }
  }

  private Optional<Conversions> readEntities(BlockInput in, Manifest manifest, boolean migrate)
      throws IOException {
    manifest.read(in);
    Conversions conversions =
        new Conversions(
            program.match(
                manifest.types().stream().<ComponentType<?>>map(SavedType::standIn).toList()),
            options.hooks(),
            this);
    Requirements requirements = new Requirements(store.types(), manifest, conversions);
    boolean unchanged = !migrate;
    unknownTypes.clear();
    for (SavedType type : manifest.types()) {
      ComponentType<?> present = conversions.presentOf(type.standIn());
      unchanged &= present.isEvent() || type.isStoredAs(present);
      if (present.equals(type.standIn())) {
        unknownTypes.add(present.name());
      }
    }
    if (unchanged) {
      new ColumnReader(in, draft, type -> store.types().of(conversions.presentOf(type)))
          .read(manifest);
      return requirements.areMetBy(draft) ? Optional.of(conversions) : Optional.empty();
    }
    EntityStore saved = new EntityStore(store.budget().limit(), null);
    try (DraftStore asSaved = new DraftStore(saved)) {
      new ColumnReader(in, asSaved, saved.types()::of).read(manifest);
      asSaved.install();
      new Migration(saved, draft, conversions, requirements, manifest.clock()).run();
    } finally {
      saved.close();
    }
    return Optional.of(conversions);
  }

  /** The values of a type that the program lacks stay trees. */
  private void thawHeapComponents() {
    draft
        .sets()
        .forEach((stored, set) -> {
          ComponentType<?> type = stored.type();
          if (type.storage() == Storage.HEAP && type.descriptor() != null) {
            for (int row : set.rowsBySlot()) {
              thaw(type, set, row);
            }
          }
        });
  }

  private void thaw(ComponentType<?> type, SparseSet set, int row) {
    Object value = core.objects().thaw(requireNonNull(set.objects()[row]), type.valueClass(), this);
    set.objects()[row] = value == null ? type.newDefault().orElse(null) : value;
    if (set.objects()[row] != null) {
      return;
    }
    EntityIndex index = draft.index();
    ArchetypeType<?> archetype =
        EntityTable.of(index.chunk(index.locate(set.entity(row)))).archetype();
    if (archetype != null && archetype.promises(type)) {
      throw ComponentError.NO_DEFAULT.exception(
          "Every %s has a %s, and the save holds no value for it. Give it a @Default method."
              .formatted(archetype, type));
    }
    lost(
        "%s has no saved value and no default, so entities come back without it. Give it a @Default method."
            .formatted(type));
    set.remove(row, set.entity(row));
  }

  private void convertStates(Manifest manifest, Conversions conversions) {
    Map<String, StateBuffer> saved = new LinkedHashMap<>(manifest.states());
    saved.remove(Manifest.REMOVED_REQUIREMENTS);
    Budget budget = new Budget(Long.MAX_VALUE);
    for (SavedState state :
        Stream.concat(store.states().stream(), Stream.ofNullable(schedule)).toList()) {
      StateBuffer buffer = new StateBuffer(state.name(), budget, true, this);
      states.put(state, buffer);
      Optional.ofNullable(saved.remove(state.name()))
          .ifPresent(from -> conversions.convert(from, buffer));
    }
    saved
        .keySet()
        .forEach(name ->
            lost(
                "The save holds the state of a %s, which is dropped. Load it with one."
                    .formatted(name)));
  }
}
