package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.OpenTable;
import dev.gatun.memory.table.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A world's transitions, one for each pair of tables. Each is found by its source and the types
 * that it toggles, in any order.
 */
final class Transitions {
  /** Storing a reference can cost a memory fence, so alternating changes seldom do. */
  private static final int MISSES_PER_GUESS = 16;

  private final EntityStore store;
  private final OpenTable<Transition> known = new OpenTable<>();

  /**
   * That of most of the last changes. A guess that the processor predicts lets it work on the
   * tables while it still waits for the entity's place.
   */
  private @Nullable Transition recent;

  private int misses;

  Transitions(EntityStore store) {
    this.store = store;
  }

  /** Returns the transition that gains the type if the table lacks it, and else loses it. */
  Transition toggling(Table source, StoredType type) {
    return ofOne(source, type);
  }

  /** Returns the transition of despawned entities. */
  Transition outOf(Table source) {
    return ofOne(source, null);
  }

  /** Gives a bundle the transition for all that it gains and loses. A spawn has no source. */
  Bundle route(@Nullable EntityTable source, Bundle bundle) {
    if (bundle.transition != null && bundle.transition.serves(source, bundle)) {
      return bundle;
    }
    int hash = System.identityHashCode(source);
    for (int i = 0; i < bundle.size(); i++) {
      hash += bundle.toggles(i) ? System.identityHashCode(bundle.type(i)) : 0;
    }
    Transition transition = known.at(hash);
    for (int probe = hash; transition != null && !transition.serves(source, bundle); ) {
      transition = known.at(++probe);
    }
    if (transition == null) {
      IntStream places = IntStream.range(0, bundle.size()).filter(bundle::toggles);
      transition = known.add(hash, make(source, places.mapToObj(bundle::type).toList()));
    }
    bundle.transition = transition;
    return bundle;
  }

  private Transition ofOne(Table source, @Nullable StoredType type) {
    Transition guess = recent;
    return guess != null && guess.isFor(source, type) ? guess : find((EntityTable) source, type);
  }

  private Transition find(EntityTable source, @Nullable StoredType type) {
    int hash = System.identityHashCode(source) + System.identityHashCode(type);
    Transition transition = known.at(hash);
    for (int probe = hash; transition != null && !transition.isFor(source, type); ) {
      transition = known.at(++probe);
    }
    if (transition == null) {
      transition = known.add(hash, make(source, type == null ? null : List.of(type)));
    }
    if (misses++ % MISSES_PER_GUESS == 0) {
      recent = transition;
    }
    return transition;
  }

  private Transition make(@Nullable EntityTable source, @Nullable List<StoredType> types) {
    List<StoredType> before = source == null ? List.of() : source.types();
    if (types == null) {
      return new Transition(store, source, null, before);
    }
    Set<StoredType> after = new HashSet<>(before);
    for (StoredType type : types) {
      if (!after.add(type)) {
        after.remove(type);
      }
    }
    return new Transition(store, source, store.tables().tableOf(after), types);
  }
}
