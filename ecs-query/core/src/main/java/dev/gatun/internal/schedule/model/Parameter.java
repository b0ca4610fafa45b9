package dev.gatun.internal.schedule.model;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.lattice.LatticeViewType;
import dev.gatun.internal.query.RowParameter;
import dev.gatun.internal.query.RowType;
import dev.gatun.internal.value.ViewType;
import dev.gatun.system.Reach;

/** One thing that a system asks for. */
public sealed interface Parameter {
  /** What the schedule supplies without further detail. */
  enum Supplied implements Parameter {
    ENTITY,
    CELL,
    COMMANDS,
    WORLD,
    RANDOM,
    SCRATCH,
    PARALLEL,
    HIERARCHY,
    RELATIONS,
    NAMES;

    public boolean isLink() {
      return this == HIERARCHY || this == RELATIONS || this == NAMES;
    }
  }

  /** A view of the current row or chunk. */
  record OfRow(RowParameter row) implements Parameter {}

  /** A view of the entity that a field of the current row names. */
  record OfEnd(EndField field, ViewType view, boolean optional) implements Parameter {
    public boolean writes() {
      return view.kind().isMutable();
    }
  }

  /** A view of the current cell. */
  record OfCell(ViewType view) implements Parameter {}

  /** A view of a lattice. Only one that reads around the current cell has a reach. */
  record OfLattice(LatticeViewType view, int reach, Reach.Walls walls) implements Parameter {}

  /** The places of a component. */
  record OfPlaces(ComponentType<?> component, boolean writes) implements Parameter {}

  /** A writer or a reader of claims. */
  record OfClaims(Class<?> contest, boolean asks) implements Parameter {}

  /** A lookup, of current or previous values. */
  record OfLookup(Class<?> type, ViewType view, boolean previous) implements Parameter {}

  /** A further query. A lambda asks for it by {@code key}. */
  record OfQuery(Object key, RowType<?> rows) implements Parameter {}

  /** A writer of events. */
  record OfWriter(ComponentType<?> event) implements Parameter {}

  /** A reader of events. */
  record OfReader(ComponentType<?> event) implements Parameter {}

  /** A reader of removals. */
  record OfRemovals(ComponentType<?> component) implements Parameter {}

  /** A resource. */
  record OfResource(Class<?> type, Form form, boolean writes) implements Parameter {}

  /** A reduction into a record resource. Only histograms have bins. */
  record OfReduction(Reducer reducer, Class<?> result, int bins) implements Parameter {}

  /** How a resource is passed. */
  enum Form {
    VALUE,
    OPTIONAL,
    HANDLE
  }

  /** The kinds of reduction. */
  enum Reducer {
    SUM,
    COUNT,
    MIN,
    MAX,
    HISTOGRAM
  }
}
