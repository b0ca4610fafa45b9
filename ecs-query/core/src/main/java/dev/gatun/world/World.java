package dev.gatun.world;

import static java.util.Objects.requireNonNull;

import dev.gatun.command.Commands;
import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Copyable;
import dev.gatun.component.Disabled;
import dev.gatun.component.Lookup;
import dev.gatun.component.Prefab;
import dev.gatun.component.Ref;
import dev.gatun.component.Struct;
import dev.gatun.entity.Initializer;
import dev.gatun.error.GatunException;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.Editor;
import dev.gatun.internal.change.RowSorter;
import dev.gatun.internal.change.Spawner;
import dev.gatun.internal.query.CachedQuery;
import dev.gatun.internal.query.RowType;
import dev.gatun.internal.relation.Description;
import dev.gatun.internal.relation.WorldHierarchy;
import dev.gatun.internal.relation.WorldNames;
import dev.gatun.internal.relation.WorldRelations;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.Guard;
import dev.gatun.internal.storage.StateHash;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.Values;
import dev.gatun.internal.world.DirectViews;
import dev.gatun.internal.world.ResourceEntry;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.lattice.Lattice;
import dev.gatun.memory.bits.Internal;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.Names;
import dev.gatun.relation.Relations;
import dev.gatun.space.Places;
import dev.gatun.space.Space;
import dev.gatun.state.Codec;
import dev.gatun.state.Labels;
import java.util.List;
import java.util.Optional;

/**
 * Entities, their components, and resources, in native memory that {@link #close} frees. A world
 * that was never closed is freed some time after nothing can reach its memory.
 *
 * <p>Between ticks, any number of threads may read a world, or one may change it. A change that
 * overlaps another call is refused where that is noticed, so exclude it with a lock of your own.
 * During a tick only exclusive systems may call the world. Spawning, despawning, adding and
 * removing are structural changes, which are refused while a query iterates. A refused call throws
 * {@link GatunException} and changes nothing.
 *
 * <p>Where a call takes a component to store, it takes a record, a {@link Struct}, or a class or
 * {@link ComponentType} that stands for the default value.
 */
public final class World implements AutoCloseable {

  private final WorldCore core;
  private final EntityStore store;
  private final Guard guard;
  private final Spawner spawner;
  private final Editor editor;
  private final Hierarchy.Mut hierarchy;
  private final Relations.Mut relations;
  private final Names.Mut names;

  World(WorldCore core) {
    this.core = core;
    this.store = core.store();
    this.guard = store.guard();
    this.spawner = core.spawner();
    this.editor = core.editor();
    this.hierarchy = new WorldHierarchy.Mut(core.graph(), core.trees());
    this.relations = new WorldRelations.Mut(core.graph());
    this.names = new WorldNames.Mut(core.graph());
    core.objects().belongTo(this);
  }

  /** Returns an empty world with default settings. */
  public static World create() {
    return builder().build();
  }

  /** Returns a builder for a world with other settings. */
  public static WorldBuilder builder() {
    return new WorldBuilder();
  }

  /** Spawns an entity from components, and at most one archetype's record. */
  public long spawn(Object... components) {
    try (var _ = guard.structuralChange()) {
      return spawner.spawn(components);
    }
  }

  /** Spawns entities with equal components, by column. Each gets a copy of a heap component. */
  public void spawnMany(int count, List<?> components) {
    try (var _ = guard.structuralChange()) {
      spawner.spawnMany(count, newBundle(components), null);
    }
  }

  /** Spawns entities with equal components, and lets the initializer change each. */
  public void spawnMany(int count, List<?> components, Initializer<Row> initializer) {
    try (var _ = guard.structuralChange()) {
      DirectViews.spawnMany(core, count, newBundle(components), initializer);
    }
  }

  /** Despawns an entity with its descendants, and returns false if it was not alive. */
  public boolean despawn(long entity) {
    try (var _ = guard.structuralChange()) {
      return editor.despawn(entity);
    }
  }

  /** Returns whether the value is a living entity of this world. */
  public boolean isAlive(long entity) {
    long seen = guard.beginRead();
    try {
      return store.isAlive(entity);
    } finally {
      guard.endRead(seen);
    }
  }

  /** Returns the number of living entities, disabled ones and prefabs included. */
  public int entityCount() {
    store.check();
    return store.index().aliveCount();
  }

  /**
   * Adds a component with all that it requires, or replaces its value. A default replaces nothing,
   * and an archetype's class keeps the optional parts that the entity has. With an archetype's
   * record, the entity becomes one.
   */
  public void add(long entity, Object component) {
    try (var _ = guard.structuralChange()) {
      editor.add(entity, component);
    }
  }

  /** Adds or replaces several components in one move. */
  public void add(long entity, Object component, Object... more) {
    try (var _ = guard.structuralChange()) {
      editor.put(entity, core.beginChange().add(component).addAll(more));
    }
  }

  /** Replaces a component that the entity has. This is allowed while a query iterates. */
  public void set(long entity, Object component) {
    try (var _ = guard.change()) {
      Values.checkIsValue(component);
      editor.set(entity, store.types().ofValue(component), component);
    }
  }

  /** Removes a component from a living entity, and returns false if it had none. */
  public boolean remove(long entity, Class<?> component) {
    try (var _ = guard.structuralChange()) {
      return editor.remove(entity, component);
    }
  }

  /** Removes a component from a living entity, and returns false if it had none. */
  public boolean remove(long entity, ComponentType<?> component) {
    try (var _ = guard.structuralChange()) {
      return editor.remove(entity, store.types().of(component));
    }
  }

  /** Returns whether the entity is alive and has the component, or is of the archetype. */
  public boolean has(long entity, Class<?> component) {
    long seen = guard.beginRead();
    try {
      return store.has(entity, store.types().of(component));
    } finally {
      guard.endRead(seen);
    }
  }

  /** Returns whether the entity is alive and has the component. */
  public boolean has(long entity, ComponentType<?> component) {
    long seen = guard.beginRead();
    try {
      return store.has(entity, store.types().of(component));
    } finally {
      guard.endRead(seen);
    }
  }

  /** Returns a copy of a component, or throws if the entity is dead or lacks it. */
  public <T> T get(long entity, Class<T> component) {
    long seen = guard.beginRead();
    try {
      StoredType type = store.types().of(component);
      Editor.checkNotArchetype(type);
      return component.cast(Values.read(type.type(), store.peek(entity, type)));
    } finally {
      guard.endRead(seen);
    }
  }

  /** Returns a copy of a component, or throws if the entity is dead or lacks it. */
  public <T> T get(long entity, ComponentType<T> component) {
    long seen = guard.beginRead();
    try {
      return Values.read(component, store.peek(entity, store.types().of(component)));
    } finally {
      guard.endRead(seen);
    }
  }

  /** Returns a copy of a component, if the entity is alive and has it. */
  public <T> Optional<T> find(long entity, Class<T> component) {
    return guard.read(
        () -> has(entity, component) ? Optional.of(get(entity, component)) : Optional.empty());
  }

  /** Returns a copy of a component, if the entity is alive and has it. */
  public <T> Optional<T> find(long entity, ComponentType<T> component) {
    return guard.read(
        () -> has(entity, component) ? Optional.of(get(entity, component)) : Optional.empty());
  }

  /** Returns a copy of any component but a heap one, to handle by field name. */
  public Struct getStruct(long entity, ComponentType<?> component) {
    return guard.read(
        () -> Values.readStruct(component, store.peek(entity, store.types().of(component))));
  }

  /** Returns the components of a living entity. */
  public List<ComponentType<?>> componentsOf(long entity) {
    return guard.read(() ->
        store.typesOf(entity).stream()
            .<ComponentType<?>>map(StoredType::type)
            .filter(type -> type.archetype() == null)
            .toList());
  }

  /**
   * Returns the entity's name, archetype, values and links, on several lines, for people to read.
   */
  public String describe(long entity) {
    return guard.read(() -> Description.of(core.graph(), entity));
  }

  /** Hides an entity, but not its children, from queries that do not ask for {@link Disabled}. */
  public void disable(long entity) {
    add(entity, Disabled.class);
  }

  /** Shows a disabled entity to queries again. */
  public void enable(long entity) {
    remove(entity, Disabled.class);
  }

  /** Returns whether the entity is alive and not disabled. */
  public boolean isEnabled(long entity) {
    return isAlive(entity) && !has(entity, Disabled.class);
  }

  /** Tags an entity and its present descendants as {@link Prefab}, which queries skip. */
  public void makePrefab(long root) {
    try (var _ = guard.structuralChange()) {
      core.trees().tag(root, Prefab.class, true);
    }
  }

  /** Like {@link #copy}, but the result has no parent, and nothing in its tree is a prefab. */
  public long instantiate(long prefab, Object... overrides) {
    try (var _ = guard.structuralChange()) {
      return core.trees().instantiate(prefab, core.beginChange().addAll(overrides));
    }
  }

  /**
   * Copies an entity with its descendants and their links, as its own last sibling. Links and
   * entity fields that point into the tree point into the copy. Descendants keep their names, and
   * the copy itself has none. Heap components are copied as {@link Copyable} describes.
   *
   * @param overrides components to add to the copy itself, or to replace in it
   */
  public long copy(long entity, Object... overrides) {
    try (var _ = guard.structuralChange()) {
      return core.trees().copy(entity, core.beginChange().addAll(overrides));
    }
  }

  /** Returns the parents and children. */
  public Hierarchy.Mut hierarchy() {
    return hierarchy;
  }

  /** Returns the links between entities. */
  public Relations.Mut relations() {
    return relations;
  }

  /** Returns the names of entities. */
  public Names.Mut names() {
    return names;
  }

  /** Returns what saves say of the ids that stand for things outside the world. */
  public Labels labels() {
    return core.labels();
  }

  /** Returns the archetype of a living entity, if it has one. */
  public Optional<ArchetypeType<?>> archetypeOf(long entity) {
    return guard.read(() -> Optional.ofNullable(store.tableOf(entity).archetype()));
  }

  /**
   * Returns a new view of one entity's component, such as {@code PositionMut}. It throws after the
   * next structural change, tick or restore. One that writes also throws after a snapshot, a lease,
   * or an iteration with a change filter.
   */
  public <V extends Ref<?>> V view(long entity, Class<V> view) {
    return guard.read(() -> DirectViews.view(store, entity, view));
  }

  /**
   * Returns a new lookup, such as {@code PositionLookup}. It must be moved again whenever a view
   * would end. Only the thread that moved it last may read it.
   */
  public <L extends Lookup<?>> L lookup(Class<L> lookup) {
    store.check();
    return DirectViews.lookup(store, lookup);
  }

  /** Returns a new query for a record marked {@link QueryRow}, or for a single view. */
  public <R> Query<R> query(Class<R> row) {
    store.check();
    return CachedQuery.direct(store, core.events(), RowType.of(row));
  }

  /** Returns a new query with terms that were built at run time. */
  public Query<Row> query(QuerySpec spec) {
    store.check();
    return CachedQuery.direct(store, core.events(), RowType.of(spec));
  }

  /**
   * Adds or replaces a component for all matches, and returns their number. Like the other calls
   * for a whole query, it works by column unless sparse components or change filters take part.
   */
  public int addToAll(Query<?> query, Object component) {
    try (var _ = guard.structuralChange()) {
      return core.queryEditor().add(query, component);
    }
  }

  /** Removes a component from those matches that have it, and returns the number of matches. */
  public int removeFromAll(Query<?> query, Class<?> component) {
    return removeFromAll(query, ComponentType.of(component));
  }

  /** Removes a component from those matches that have it, and returns the number of matches. */
  public int removeFromAll(Query<?> query, ComponentType<?> component) {
    try (var _ = guard.structuralChange()) {
      return core.queryEditor().remove(query, store.types().of(component));
    }
  }

  /** Despawns all matches, and returns their number. */
  public int despawnAll(Query<?> query) {
    try (var _ = guard.structuralChange()) {
      return core.queryEditor().despawn(query);
    }
  }

  /**
   * Sorts the rows of each table that has a component by one of its fields, keeping the order of
   * equal ones. Systems then meet entities that are near each other in turn, and miss the cache
   * less. Ids and values stay. This is a structural change.
   */
  public void sort(Class<?> component, String field) {
    try (var _ = guard.structuralChange()) {
      new RowSorter(store, store.types().of(component), field).sort();
    }
  }

  /**
   * Returns the world's own commands, for changes during an iteration. {@link #flush} applies them.
   */
  public Commands commands() {
    store.check();
    return core.commands();
  }

  /** Applies the world's own commands. A failure is thrown once the others are applied. */
  public void flush() {
    try (var _ = guard.change()) {
      core.applier().flush(core.commands());
    }
  }

  /**
   * Returns how many commands, of systems too, were skipped because they were impossible by then.
   */
  public long skippedCommands() {
    store.check();
    return core.applier().skipped();
  }

  /**
   * Makes an object the resource of its class. One whose class extends a type marked {@link
   * dev.gatun.component.Resource} is that type's resource, and can be asked for by either.
   */
  public <T> void setResource(T resource) {
    try (var _ = guard.change()) {
      core.resources().put(resource);
    }
  }

  /** Makes an object the resource of a class or interface. */
  public <T> void setResource(Class<T> type, T resource) {
    try (var _ = guard.change()) {
      entry(type).set(type.cast(requireNonNull(resource, "The resource is null")));
    }
  }

  /** Returns a resource or its default, or throws if there is neither. */
  public <T> T resource(Class<T> type) {
    return entry(type).get(null);
  }

  /** Returns a resource or its default, if there is one. */
  public <T> Optional<T> findResource(Class<T> type) {
    return Optional.ofNullable(entry(type).find());
  }

  /** Removes a resource, and returns what it was. */
  public <T> Optional<T> removeResource(Class<T> type) {
    try (var _ = guard.change()) {
      Optional<T> removed = findResource(type);
      entry(type).set(null);
      return removed;
    }
  }

  /**
   * Says how snapshots, saves, copies and the state hash treat the objects of this class, or that
   * are declared as it: a resource, a heap component, or a field of either. Each world that they
   * pass through needs it.
   */
  public <T> void setCodec(Class<T> type, Codec<T> codec) {
    try (var _ = guard.change()) {
      core.objects().setCodec(type, requireNonNull(codec, "The codec is null"));
    }
  }

  /**
   * Creates the lattice of a record that is marked {@code @Component(lattice = true)}, with the
   * default value in each cell. A world has at most one for each record.
   */
  public <T> Lattice.Mut<T> createLattice(Class<T> record, Space space) {
    try (var _ = guard.structuralChange()) {
      core.lattices().create(record, requireNonNull(space, "The space is null"));
      return core.lattices().of(record);
    }
  }

  /** Returns the lattice of a record, or throws if there is none. */
  public <T> Lattice.Mut<T> lattice(Class<T> record) {
    store.check();
    return core.lattices().of(record);
  }

  /**
   * Returns it as a generated view with an accessor for each field, such as {@code TrailLattice}.
   */
  public <L extends Lattice<?>> L latticeView(Class<L> view) {
    store.check();
    return core.lattices().view(view);
  }

  /** Returns the records that have a lattice. */
  public List<ComponentType<?>> lattices() {
    store.check();
    return core.lattices().types();
  }

  /** Frees the lattice of a record, and returns false if there was none. */
  public boolean removeLattice(Class<?> record) {
    try (var _ = guard.structuralChange()) {
      return core.lattices().remove(ComponentType.of(record));
    }
  }

  /** Puts the entities with a component in the cells of a space, any number to a cell. */
  public <T> Places.Mut<T> createPlaces(Class<T> component, Space space) {
    return createPlaces(component, space, Integer.MAX_VALUE);
  }

  /** Does so with at most so many to a cell. A world has one set of places for each component. */
  public <T> Places.Mut<T> createPlaces(Class<T> component, Space space, int capacity) {
    try (var _ = guard.structuralChange()) {
      core.places()
          .create(
              ComponentType.of(component), requireNonNull(space, "The space is null"), capacity);
      return places(component);
    }
  }

  /** Returns the places of a component, or throws if there are none. */
  public <T> Places.Mut<T> places(Class<T> component) {
    store.check();
    return core.places().of(ComponentType.of(component));
  }

  /** Ends the places of a component, and returns false if there were none. Its entities stay. */
  public boolean removePlaces(Class<?> component) {
    try (var _ = guard.structuralChange()) {
      return core.places().remove(ComponentType.of(component));
    }
  }

  /** Returns a writer of events, for use outside systems. */
  public <T> Events.Writer<T> writer(Class<T> event) {
    return writer(ComponentType.of(event));
  }

  /** Returns a writer of events, for use outside systems. */
  public <T> Events.Writer<T> writer(ComponentType<T> event) {
    store.check();
    return core.events().writer(event, store);
  }

  /** Returns a new reader of events. Keep it, and close it when it is no longer read. */
  public <T> Events.Reader<T> reader(Class<T> event) {
    return reader(ComponentType.of(event));
  }

  /** Returns a new reader of events. Keep it, and close it when it is no longer read. */
  public <T> Events.Reader<T> reader(ComponentType<T> event) {
    store.check();
    return core.events().reader(event, store);
  }

  /** Returns a new reader of the entities that lose a component from now on. */
  public <T> Removals<T> removals(Class<T> component) {
    return removals(ComponentType.of(component));
  }

  /** Returns a new reader of the entities that lose a component from now on. */
  public <T> Removals<T> removals(ComponentType<T> component) {
    store.check();
    return core.events().removals(component, store);
  }

  /** Returns where to add observers of a component. */
  public <T> Observed<T> observe(Class<T> component) {
    return observe(ComponentType.of(component));
  }

  /** Returns where to add observers of a component. */
  public <T> Observed<T> observe(ComponentType<T> component) {
    return new Observed<>(core, component);
  }

  /**
   * Makes a type known to {@link #componentType}, as using it does.
   *
   * @throws GatunException if its name or stable id belongs to another definition
   */
  public void register(ComponentType<?> component) {
    store.check();
    var _ = store.types().of(component);
  }

  /**
   * Returns a type that this world knows, by its qualified name or by a short one that is unique.
   */
  public ComponentType<?> componentType(String name) {
    store.check();
    return store.types().named(name).type();
  }

  /** Returns the seed of the random numbers that systems get. */
  public long seed() {
    return core.seed();
  }

  /** Returns the world's native memory. */
  public WorldMemory memory() {
    return new WorldMemory(store);
  }

  /**
   * Returns a hash of the ids, order, stored values, resources and seed, the same in every run of
   * the same calls. Objects count by value: through their codec, or else by their fields.
   *
   * @throws GatunException if an object cannot be read, has no codec, and is not transient
   */
  public long stateHash() {
    return guard.read(() -> StateHash.of(store, core.seed()));
  }

  /** Waits for leases, then frees all memory. Any later use throws. Closing again does nothing. */
  @Override
  public void close() {
    store.close();
  }

  /**
   * Returns the parts of the world, for the rest of the engine.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings("exports")
  public WorldCore core() {
    return core;
  }

  private <T> ResourceEntry<T> entry(Class<T> type) {
    store.check();
    return core.resources().entry(type);
  }

  private Bundle newBundle(List<?> components) {
    return new Bundle(store.types()).addAll(components.toArray());
  }
}
