package dev.gatun.query;

import dev.gatun.error.GatunException;
import dev.gatun.memory.Lease;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The entities that match some terms, in the order of their tables and rows. A query caches its
 * tables, so keep it. Between ticks any number of threads may use one that only reads.
 *
 * <p>While it iterates, structural changes to the world are refused; record them as commands.
 *
 * <p>With change filters, a loop uses up the changes that it visits. If it ends early, the next
 * starts at the first one left and then wraps around. The changes of an entity that does not meet
 * the other terms, such as a disabled one, wait until it does. Calls that visit nothing, such as
 * {@link #count} and {@link #find}, use up no changes. Loops that nest or overlap see the same
 * changes, and so does a system's query for a whole run; a run that calls it but opens no loop uses
 * up all of them.
 *
 * @param <R> a record marked {@link QueryRow}, a single view, or {@link Row}
 */
public interface Query<R> {
  /** Returns the terms. */
  QuerySpec spec();

  /** Calls the action for each match, with views that are valid during the call. */
  void forEach(Consumer<? super R> action);

  /** Visits matches until the action returns false. Returns whether it reached the end. */
  boolean forEachWhile(Predicate<? super R> action);

  /** Calls the action once for each unordered pair of different matches. */
  void forEachPair(BiConsumer<? super R, ? super R> action);

  /**
   * Calls the action for each chunk that has matches. Change filters then work by chunk.
   *
   * @throws GatunException if a term is on a sparse or heap component, or is {@link Removed}
   */
  void forEachChunk(Consumer<? super Chunk> action);

  /** Starts a loop that needs no lambda. Close it, best with try-with-resources. */
  Rows<R> rows();

  /** Returns the number of matches. */
  int count();

  /** Returns whether the entity is a match. */
  boolean contains(long entity);

  /** Returns new views of the only match, or throws if there is none or several. */
  R single();

  /** Returns new views of an entity, or throws with the reason why it is no match. */
  R get(long entity);

  /** Returns new views of an entity, if it is a match. */
  Optional<R> find(long entity);

  /** Says in words why the entity is or is not a match. */
  String explain(long entity);

  /**
   * Keeps the columns that this query reads unchanged, in all tables, until the lease ends.
   *
   * @throws GatunException if a loop that writes one of them is open
   */
  Lease lease(Lease.Reader reader);
}
