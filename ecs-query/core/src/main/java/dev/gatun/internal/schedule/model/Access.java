package dev.gatun.internal.schedule.model;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.lattice.LatticeViewType;
import dev.gatun.internal.schedule.model.Methods.MethodCache;
import dev.gatun.internal.schedule.model.Use.Kind;
import dev.gatun.internal.value.ViewType;
import dev.gatun.memory.Storage;
import dev.gatun.query.QuerySpec;
import dev.gatun.spi.LatticeViewOf;
import dev.gatun.spi.SystemDescriptor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What a system reads and writes, and what follows: its conflicts, and whether it may be split. */
public final class Access {
  /** Why a system that {@link #keepsViews} is scalar, as a clause. */
  public static final String KEEPS_VIEWS =
      "it keeps a view past its call, or gives one to code that cannot be checked, and so gets new ones for each; use the entity, or the value from get()";

  /** Those of static methods with their own settings. */
  private static final MethodCache<Access> KNOWN = new MethodCache<>();

  private static final AtomicLong NUMBERS = new AtomicLong();

  private final long number;
  private static final Set<QuerySpec.Kind> READING =
      Set.of(
          QuerySpec.Kind.READ,
          QuerySpec.Kind.OPTIONAL_READ,
          QuerySpec.Kind.ADDED,
          QuerySpec.Kind.CHANGED);

  private final Definition definition;
  private final boolean exclusive;
  private final boolean unbounded;
  private final boolean keepsViews;
  private final boolean outlivesLoops;
  private final List<Use> uses;

  /** The uses of the system's own rows and of their ends, which come first. */
  private final List<Use> ofRows;

  private @Nullable String whyUnsplit;

  /** {@code receiver} is the object of an instance method, where that is known. */
  public static Access of(Definition definition, @Nullable Object receiver) {
    SystemDescriptor method = definition.body.descriptor();
    if (method == null
        || !Modifier.isStatic(method.method().getModifiers())
        || !definition.conditions.isEmpty()) {
      return new Access(definition, receiver);
    }
    Map<Method, Access> known = KNOWN.get(method.method().getDeclaringClass());
    Access earlier = known.get(method.method());
    if (earlier == null || !earlier.hasSettingsOf(definition)) {
      earlier = new Access(definition.copy(), null);
      known.put(method.method(), earlier);
    }
    return new Access(earlier, definition);
  }

  private Access(Access alike, Definition definition) {
    this.number = alike.number;
    this.definition = definition;
    this.exclusive = alike.exclusive;
    this.unbounded = alike.unbounded;
    this.keepsViews = alike.keepsViews;
    this.outlivesLoops = alike.outlivesLoops;
    this.uses = alike.uses;
    this.ofRows = alike.ofRows;
    this.whyUnsplit = alike.whyUnsplit;
  }

  private Access(Definition definition, @Nullable Object receiver) {
    this.number = definition.body.kind() == Body.Kind.SYNC ? 0 : NUMBERS.incrementAndGet();
    this.uses = new ArrayList<>();
    this.definition = definition;
    this.exclusive = definition.body.isExclusive();
    QuerySpec query = definition.body.query();
    this.ofRows = query == null ? new ArrayList<>() : usesOf(query);
    for (Parameter.OfEnd end : definition.body.parameters(Parameter.OfEnd.class)) {
      ofRows.add(new Use(Kind.COMPONENT, end.view().component(), end.writes(), null));
    }
    uses.addAll(ofRows);
    if (definition.body.kind() == Body.Kind.SHUFFLED) {
      keepWhole("each entity sees what the earlier ones did");
    }
    if (definition.pinned) {
      keepWhole("it stays on the calling thread");
    }
    if (receiver != null && !Methods.isReadOnly(receiver.getClass())) {
      uses.add(new Use(Kind.OBJECT, receiver, true, null));
      keepWholeUnlessDisjoint("it is an instance method, which may keep state");
    }
    for (Use use : ofRows) {
      if (use.writes() && ((ComponentType<?>) use.subject()).storage() == Storage.HEAP) {
        keepWhole("it writes the heap component " + use.label() + ", which entities may share");
      }
    }
    definition.body.parameters().forEach(this::add);
    for (Definition.Condition<?> condition : definition.conditions) {
      uses.add(new Use(Kind.RESOURCE, condition.resource(), false, null));
    }
    if (definition.unsplit != null) {
      keepWhole(definition.unsplit);
    }
    CodeAccess code =
        exclusive && query == null ? null : new CodeAccess(definition, receiver, uses);
    this.unbounded = code == null || code.unbounded;
    this.keepsViews = definition.body.hasRows() && code != null && code.keepsViews;
    this.outlivesLoops = code == null || code.outlivesLoops;
    if (code != null) {
      uses.addAll(code.uses);
      keepWholeUnlessDisjoint(code.race);
    }
    if (definition.mayKeepState) {
      keepWholeUnlessDisjoint("it is a lambda that is not declared stateless");
    }
  }

  public Definition definition() {
    return definition;
  }

  /** Returns a number that only systems with the same access share, in the whole JVM. */
  public long number() {
    return number;
  }

  public List<Use> uses() {
    return uses;
  }

  public boolean isExclusive() {
    return exclusive;
  }

  /** Returns whether it may touch more than its uses say. */
  public boolean isUnbounded() {
    return unbounded;
  }

  /** Returns whether it may keep a view past the call, so that each call needs new ones. */
  public boolean keepsViews() {
    return keepsViews;
  }

  /** Returns whether it may use a closed loop of a query, so that no later loop may reuse that. */
  public boolean outlivesLoops() {
    return outlivesLoops;
  }

  /** Returns why the system's rows stay on one thread, or null if they need not. */
  public @Nullable String whyUnsplit() {
    return whyUnsplit;
  }

  public boolean writes(ComponentType<?> component) {
    Use read = new Use(Kind.COMPONENT, component, false, null);
    return uses.stream().anyMatch(use -> use.writes() && use.overlaps(read));
  }

  /** Returns whether it writes a component in any other way than through its places. */
  public boolean writesThroughViews(ComponentType<?> component) {
    Use write = new Use(Kind.COMPONENT, component, true, null);
    return uses.stream().filter(use -> use.writes() && use.overlaps(write)).count()
        > Collections.frequency(
            definition.body.parameters(), new Parameter.OfPlaces(component, true));
  }

  /** Returns why the two systems cannot run at the same time, or null if they can. */
  public @Nullable String conflictWith(Access other) {
    if (exclusive || other.exclusive) {
      Definition alone = exclusive ? definition : other.definition;
      return alone.name
          + switch (alone.body.kind()) {
            case SYNC -> " applies commands";
            case SHUFFLED -> " is shuffled, and so runs alone";
            default -> " takes the whole world";
          };
    }
    for (Use mine : uses) {
      for (Use theirs : other.uses) {
        if ((mine.writes() || theirs.writes()) && mine.overlaps(theirs)) {
          String label = (mine.kind() == Kind.NESTED ? theirs : mine).label();
          return mine.writes() && theirs.writes()
              ? "both write " + label
              : "%s writes %s, which %s reads"
                  .formatted(
                      (mine.writes() ? this : other).definition.name,
                      label,
                      (mine.writes() ? other : this).definition.name);
        }
      }
    }
    return unbounded || other.unbounded
        ? (unbounded ? this : other).definition.name + " calls more code than can be checked"
        : null;
  }

  private boolean hasSettingsOf(Definition other) {
    return definition.pinned == other.pinned
        && definition.disjointWrites == other.disjointWrites
        && Objects.equals(definition.unsplit, other.unsplit);
  }

  private void add(Parameter parameter) {
    switch (parameter) {
      case Parameter.Supplied _, Parameter.OfRow _, Parameter.OfEnd _ -> {}
      case Parameter.OfLookup(var _, ViewType view, boolean previous) -> {
        Use use = new Use(Kind.COMPONENT, view.component(), view.kind().isMutable(), null);
        if (previous) {
          uses.add(use);
        } else {
          addReach(use);
        }
      }
      case Parameter.OfCell(ViewType view) ->
          uses.add(new Use(Kind.LATTICE, view.component(), view.kind().isMutable(), null));
      case Parameter.OfLattice(LatticeViewType view, var _, var _) -> {
        uses.add(new Use(Kind.LATTICE, view.component(), view.writes(), null));
        if (view.kind() == LatticeViewOf.Kind.WRITE) {
          keepWholeUnlessDisjoint("it writes any cell of " + view.component());
        }
      }
      case Parameter.OfPlaces places -> {
        uses.add(new Use(Kind.COMPONENT, places.component(), places.writes(), null));
        if (places.writes()) {
          keepWhole("it moves entities among the places of " + places.component());
        }
      }
      case Parameter.OfClaims claims ->
          uses.add(new Use(Kind.CLAIMS, claims.contest(), claims.asks(), null));
      case Parameter.OfQuery query -> usesOf(query.rows().spec()).forEach(this::addReach);
      case Parameter.OfWriter writer -> uses.add(new Use(Kind.EVENT, writer.event(), true, null));
      case Parameter.OfReader reader -> {
        uses.add(new Use(Kind.EVENT, reader.event(), false, null));
        keepWhole("it keeps its place in the events " + reader.event());
      }
      case Parameter.OfRemovals removals ->
          keepWhole("it keeps its place in the removals of " + removals.component());
      case Parameter.OfResource resource -> {
        uses.add(new Use(Kind.RESOURCE, resource.type(), resource.writes(), null));
        if (resource.writes() && resource.form() == Parameter.Form.HANDLE) {
          keepWhole("it writes " + uses.getLast().label());
        } else if (resource.writes()) {
          keepWholeUnlessDisjoint("it writes " + uses.getLast().label());
        }
      }
      case Parameter.OfReduction reduction ->
          uses.add(new Use(Kind.RESOURCE, reduction.result(), true, null));
    }
  }

  /** Adds a use of entities other than the current one. */
  private void addReach(Use use) {
    uses.add(use);
    if (use.writes()) {
      keepWhole("it writes the " + use.label() + " of other entities");
    } else if (ofRows.stream().anyMatch(own -> own.writes() && own.overlaps(use))) {
      keepWhole(
          "it writes %s, and reads that of other entities without @Previous"
              .formatted(use.label()));
    }
  }

  private void keepWhole(String reason) {
    if (whyUnsplit == null) {
      whyUnsplit = reason;
    }
  }

  private void keepWholeUnlessDisjoint(@Nullable String reason) {
    if (reason != null && !definition.disjointWrites) {
      keepWhole(reason);
    }
  }

  private static List<Use> usesOf(QuerySpec query) {
    TableFilter scope = new TableFilter(query);
    List<Use> uses = new ArrayList<>();
    for (QuerySpec.Term term : query.terms()) {
      QuerySpec.Kind kind = term.kind();
      boolean writes = kind == QuerySpec.Kind.WRITE || kind == QuerySpec.Kind.OPTIONAL_WRITE;
      // The other terms ask which entities have a component, and that changes only at barriers.
      if (writes || READING.contains(kind)) {
        for (ComponentType<?> type : term.types()) {
          uses.add(new Use(Kind.COMPONENT, type, writes, scope));
        }
      }
    }
    return uses;
  }
}
