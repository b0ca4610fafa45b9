package dev.gatun.persist.load;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.error.ComponentError;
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
import dev.gatun.persist.format.Outline;
import dev.gatun.persist.format.RemovedRequirements;
import dev.gatun.persist.format.SavedType;
import dev.gatun.persist.io.BlockInput;
import dev.gatun.persist.type.ProgramTypes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One load. All that can fail works on a {@link Draft}, so that a failure changes nothing. */
public final class WorldLoader implements Origin {
  private static final String ACCEPTING =
      "Or accept the losses: SaveFile.loader().acceptLosses() in Java, accept_losses in the options of gatun_load_with or of Lua's load, or --accept-losses in the demo.";

  private final WorldCore core;
  private final EntityStore store;
  private final LoadOptions options;
  private final ProgramTypes program;
  private final Set<String> losses = new LinkedHashSet<>();
  private final List<String> unknownTypes = new ArrayList<>();
  private final Map<SavedState, StateBuffer> states = new LinkedHashMap<>();
  private Draft draft;

  public WorldLoader(WorldCore core, LoadOptions options) {
    core.checkRestorable();
    this.core = core;
    this.store = core.store();
    this.options = options;
    this.program = new ProgramTypes(core, options.registry());
    this.draft = new Draft(store);
  }

  public void load(Path file, @Nullable SavedState schedule) {
    // Only the columns show that an entity lacks what is now required, so then they are read again.
    try (var _ = store.guard().structuralChange()) {
      if (!load(file, schedule, false)) {
        draft = new Draft(store);
        load(file, schedule, true);
      }
    }
    losses.forEach(loss -> Mismatches.LOGGED.lost(file + ": " + loss));
  }

  /** Returns false, with nothing changed, if the entities turn out to need a migration. */
  private boolean load(Path file, @Nullable SavedState schedule, boolean migrate) {
    try (Outline outline = new Outline();
        Draft _ = draft) {
      int typesBefore = store.types().all().size();
      try {
        Conversions conversions =
            BlockInput.read(file, in -> readEntities(in, outline, migrate)).orElse(null);
        if (conversions == null) {
          draft.close();
          store.types().truncate(typesBefore);
          return false;
        }
        thawHeapComponents();
        convertStates(outline, conversions, schedule);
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
      core.resume(outline.clock(), outline.seed());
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

  private Optional<Conversions> readEntities(BlockInput in, Outline outline, boolean migrate)
      throws IOException {
    outline.read(in);
    Conversions conversions =
        new Conversions(
            program.match(
                outline.types().stream().<ComponentType<?>>map(SavedType::standIn).toList()),
            options.hooks(),
            this);
    Requirements requirements = new Requirements(store.types(), outline, conversions);
    boolean unchanged = !migrate;
    unknownTypes.clear();
    for (SavedType type : outline.types()) {
      ComponentType<?> present = conversions.presentOf(type.standIn());
      unchanged &= present.isEvent() || type.isStoredAs(present);
      if (present.equals(type.standIn())) {
        unknownTypes.add(present.name());
      }
    }
    if (unchanged) {
      new ColumnReader(in, draft, type -> store.types().of(conversions.presentOf(type)))
          .read(outline);
      return requirements.areMetBy(draft) ? Optional.of(conversions) : Optional.empty();
    }
    EntityStore saved = new EntityStore(store.budget().limit(), null);
    try (Draft asSaved = new Draft(saved)) {
      new ColumnReader(in, asSaved, saved.types()::of).read(outline);
      asSaved.install();
      new Migration(saved, draft, conversions, requirements, outline.clock()).run();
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

  private void convertStates(
      Outline outline, Conversions conversions, @Nullable SavedState schedule) {
    Map<String, StateBuffer> saved = new LinkedHashMap<>(outline.states());
    saved.remove(RemovedRequirements.NAME);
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
