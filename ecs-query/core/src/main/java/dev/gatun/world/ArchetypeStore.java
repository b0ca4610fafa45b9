package dev.gatun.world;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ArchetypeType;
import dev.gatun.entity.Initializer;
import dev.gatun.error.WorldError;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.Spawner;
import dev.gatun.internal.change.Spawner.Recipe;
import dev.gatun.internal.query.CachedQuery;
import dev.gatun.internal.query.RowParameter;
import dev.gatun.internal.query.RowType;
import dev.gatun.internal.storage.Guard;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.Values;
import dev.gatun.internal.value.ViewType;
import dev.gatun.internal.world.BulkSpawn;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Entities;
import dev.gatun.query.Query;
import dev.gatun.spi.ViewKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one archetype in one world, through its record and views. The processor generates
 * a subclass for each archetype. It follows the rules of {@link World}.
 *
 * @param <A> the archetype's record
 * @param <R> its view that reads
 * @param <M> its view that reads and writes
 */
public abstract class ArchetypeStore<A, R, M> {
  private final WorldCore core;
  private final Guard guard;
  private final ArchetypeType<A> archetype;
  private final StoredType tag;
  private final Spawner spawner;
  private @Nullable Recipe recipe;
  private volatile @Nullable Query<R> reading;
  private volatile @Nullable Query<M> writing;

  /** For generated subclasses. */
  protected ArchetypeStore(World world, Class<A> archetype) {
    this.core = requireNonNull(world, "The world is null").core();
    this.archetype = ArchetypeType.of(archetype);
    this.guard = core.store().guard();
    guard.checkAccess();
    this.tag = core.store().types().of(archetype);
    this.spawner = core.spawner();
  }

  /** Spawns an entity from a whole record. */
  public final long spawn(A record) {
    try (var _ = guard.structuralChange()) {
      if (recipe == null) {
        recipe = spawner.recipeOf(record);
      }
      return spawner.spawn(recipe, record);
    }
  }

  /** Spawns entities that start with the defaults of the promised components. */
  public final void spawn(int count, Initializer<? super M> initializer) {
    try (var _ = guard.structuralChange()) {
      spawn(count, newBundle().addArchetypeDefaults(tag), initializer);
    }
  }

  /** Spawns entities that start as copies of a record, optional components included. */
  public final void spawn(int count, A template, Initializer<? super M> initializer) {
    try (var _ = guard.structuralChange()) {
      spawn(count, newBundle().addArchetype(tag, template), initializer);
    }
  }

  /** Returns whether the entity is alive and of this archetype. */
  public final boolean contains(long entity) {
    long seen = guard.beginRead();
    try {
      return core.store().has(entity, tag);
    } finally {
      guard.endRead(seen);
    }
  }

  /** Returns a copy of an entity, or throws if it is dead or of another archetype. */
  public final A get(long entity) {
    long seen = guard.beginRead();
    try {
      checkMember(entity);
      StoredType[] parts = tag.parts();
      @Nullable Object[] values = new Object[parts.length];
      for (int i = 0; i < parts.length; i++) {
        if (core.store().has(entity, parts[i])) {
          values[i] = Values.read(parts[i].type(), core.store().peek(entity, parts[i]));
        }
      }
      return archetype.descriptor().assemble(values);
    } finally {
      guard.endRead(seen);
    }
  }

  /** Returns a copy of an entity, if it is alive and of this archetype. */
  public final Optional<A> find(long entity) {
    long seen = guard.beginRead();
    try {
      return contains(entity) ? Optional.of(get(entity)) : Optional.empty();
    } finally {
      guard.endRead(seen);
    }
  }

  /** Despawns an entity and returns what it was, or throws as {@link #get} does. */
  public final A remove(long entity) {
    try (var _ = guard.structuralChange()) {
      A record = get(entity);
      core.editor().despawn(entity);
      return record;
    }
  }

  /**
   * Makes a living entity this record, and keeps its id. It loses those parts of its earlier
   * archetype that the record lacks, and keeps its extra components.
   */
  public final void become(long entity, A record) {
    try (var _ = guard.structuralChange()) {
      core.editor().put(entity, core.beginChange().addArchetype(tag, record));
    }
  }

  /** Returns the number of entities that {@link #forEach} visits. */
  public final int count() {
    return query().count();
  }

  /** Reads each entity that is not disabled or a prefab. */
  public final void forEach(Consumer<? super R> action) {
    query().forEach(action);
  }

  /** Reads and writes each entity that is not disabled or a prefab. */
  public final void update(Consumer<? super M> action) {
    mutableQuery().forEach(action);
  }

  /** Returns the query behind {@link #forEach}. */
  public final Query<R> query() {
    guard.checkAccess();
    Query<R> known = reading;
    if (known == null) {
      known = newQuery(ViewKind.REF);
      reading = known;
    }
    return known;
  }

  /** Returns the query behind {@link #update}. */
  public final Query<M> mutableQuery() {
    guard.checkAccess();
    Query<M> known = writing;
    if (known == null) {
      known = newQuery(ViewKind.MUT);
      writing = known;
    }
    return known;
  }

  /** Racing readers at worst make one each, as it has no filter and so no state. */
  private <V> Query<V> newQuery(ViewKind kind) {
    return CachedQuery.direct(core.store(), core.events(), rowType(kind));
  }

  private void spawn(int count, Bundle bundle, Initializer<? super M> initializer) {
    BulkSpawn.<M>through(core, count, bundle, rowType(ViewKind.MUT), initializer);
  }

  private Bundle newBundle() {
    return new Bundle(core.store().types());
  }

  @SuppressWarnings("unchecked") // The generated subclass names the descriptor's own views.
  private <V> RowType<V> rowType(ViewKind kind) {
    List<RowParameter> view =
        List.of(new RowParameter(Object.class, new ViewType(archetype.valueClass(), kind), false));
    return new RowType<>(
        RowParameter.specOf(null, view), view, views -> (V) requireNonNull(views[0]));
  }

  private void checkMember(long entity) {
    if (!contains(entity)) {
      ArchetypeType<?> actual = core.store().tableOf(entity).archetype();
      throw WorldError.WRONG_ARCHETYPE.exception(
          "Entity %s is no %s; its archetype is %s. Check contains, or use find."
              .formatted(Entities.format(entity), archetype, actual == null ? "none" : actual));
    }
  }
}
