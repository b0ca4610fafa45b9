package dev.gatun.internal.schedule.run;

import dev.gatun.component.ComponentType;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.command.CommandBuffer;
import dev.gatun.internal.event.Ring;
import dev.gatun.internal.event.RingReader;
import dev.gatun.internal.lattice.LatticeViewType;
import dev.gatun.internal.query.CachedQuery;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.RowType;
import dev.gatun.internal.relation.WorldHierarchy;
import dev.gatun.internal.relation.WorldNames;
import dev.gatun.internal.relation.WorldRelations;
import dev.gatun.internal.schedule.argument.EventOutbox;
import dev.gatun.internal.schedule.argument.PreviousValues;
import dev.gatun.internal.schedule.argument.Reduction;
import dev.gatun.internal.schedule.argument.ReductionResult;
import dev.gatun.internal.schedule.argument.ResourceHandle;
import dev.gatun.internal.schedule.argument.RunHook;
import dev.gatun.internal.schedule.cell.CellPlan;
import dev.gatun.internal.schedule.edge.EdgePlan;
import dev.gatun.internal.schedule.edge.ParallelChunks;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.schedule.run.SystemCommands.CommandOutbox;
import dev.gatun.internal.schedule.run.SystemScope.WorkerParallel;
import dev.gatun.internal.storage.DirectLocator;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.SystemLocator;
import dev.gatun.internal.storage.ValuesBySlot;
import dev.gatun.internal.value.ViewType;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Storage;
import dev.gatun.query.QuerySpec;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Parallel;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ties a system's parameters to a world. All that changes the world is done here, on the building
 * thread, so that any thread may later make a {@link WorkerState} from the {@link #arguments}.
 */
public final class Bindings {
  /** Gives one parameter its argument in a new worker. */
  @FunctionalInterface
  interface Binding {
    void bind(WorkerState worker, int index);
  }

  final SystemState state = new SystemState();
  final List<Binding> arguments = new ArrayList<>();
  final List<Reduction> reductions = new ArrayList<>();
  final List<PreviousValues> previous = new ArrayList<>();
  final List<ValuesBySlot> bySlot = new ArrayList<>();
  final List<Channel> channels = new ArrayList<>();
  final List<Channel> events = new ArrayList<>();

  /** The plans that begin and end with the system, and those that write last. */
  final List<QueryPlan> running = new ArrayList<>();

  /**
   * That of the first worker, which is the only one if an argument that workers share has state.
   */
  final SystemScope scope;

  final SpaceBindings spaces;

  @Nullable QueryPlan plan;
  @Nullable EdgePlan edges;
  @Nullable CellPlan cells;
  @Nullable Channel commands;
  boolean draws;

  private final ScheduleContext context;
  private final Access access;
  private final WorldCore core;
  private final EntityStore store;
  private final String name;
  private final Set<Class<?>> results = new HashSet<>();
  private final Map<Object, Binding> outboxes = new HashMap<>();
  private final Map<StoredType, ValuesBySlot> copies = new HashMap<>();

  Bindings(ScheduleContext context, Access access) {
    this.context = context;
    this.access = access;
    this.core = context.core();
    this.store = core.store();
    this.name = access.definition().name;
    this.scope = new SystemScope(name);
    this.spaces = new SpaceBindings(context, access, scope);
    try {
      bindAll(access.definition().body);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  void close() {
    state.plans.forEach(QueryPlan::close);
    state.readers.forEach(RingReader::close);
    channels.forEach(Channel::close);
    previous.forEach(PreviousValues::close);
    spaces.hooks.forEach(RunHook::close);
    if (edges != null) {
      edges.close();
    }
    if (cells != null) {
      cells.close();
    }
  }

  WorldCore core() {
    return core;
  }

  boolean keepsViews() {
    return access.keepsViews();
  }

  private void bindAll(Body body) {
    QuerySpec query = body.query();
    if (query != null) {
      plan = newPlan(query);
      if (body.kind() == Body.Kind.EACH_CHUNK) {
        plan.checkChunkwise();
      }
      if (!body.ends().isEmpty()) {
        ParallelChunks parallel =
            new ParallelChunks(context.pool(), context.family(), context.inlineNanos());
        edges = new EdgePlan(store, plan, access, parallel);
      }
    }
    if (body.kind() == Body.Kind.EACH_CELL) {
      cells = new CellPlan(core, name, body);
    }
    draws = body.kind() == Body.Kind.SHUFFLED;
    body.parameters().forEach(parameter -> arguments.add(bind(parameter)));
    // Beginning a query marks its chunks as written, which the system's other filters must not see.
    running.sort(
        Comparator.comparing(each ->
            !each.spec().types(QuerySpec.Kind.WRITE, QuerySpec.Kind.OPTIONAL_WRITE).isEmpty()));
  }

  private Binding bind(Parameter parameter) {
    return switch (parameter) {
      case Parameter.Supplied supplied -> supply(supplied);
      case Parameter.OfRow row -> (worker, index) -> worker.binder().bind(index, row.row());
      case Parameter.OfEnd _, Parameter.OfCell _ -> (worker, index) -> {};
      case Parameter.OfLattice(LatticeViewType view, var _, var _) ->
          switch (view.kind()) {
            case READ, WRITE -> spaces.lattice(view);
            case DEPOSITS -> once(view, () -> spaces.deposits(view));
            case AROUND -> (worker, index) -> {};
          };
      case Parameter.OfPlaces places -> spaces.places(places);
      case Parameter.OfClaims claims -> {
        draws |= claims.asks();
        yield spaces.claims(claims);
      }
      case Parameter.OfLookup lookup -> lookup(lookup);
      case Parameter.OfQuery query -> query(query.rows());
      case Parameter.OfWriter writer -> writer(writer.event());
      case Parameter.OfReader reader -> reader(core.events().reader(reader.event(), scope));
      case Parameter.OfRemovals removals ->
          reader(core.events().removals(removals.component(), scope));
      case Parameter.OfResource resource -> resource(resource);
      case Parameter.OfReduction reduction -> reduction(reduction);
    };
  }

  private Binding supply(Parameter.Supplied supplied) {
    return switch (supplied) {
      case ENTITY, CELL -> (worker, index) -> {};
      case WORLD -> shared(context.world());
      case PARALLEL -> each(this::parallel);
      case HIERARCHY -> shared(new WorldHierarchy(core.graph(), scope));
      case RELATIONS -> shared(new WorldRelations(core.graph(), scope));
      case NAMES -> shared(new WorldNames(core.graph(), scope));
      case RANDOM -> {
        draws = true;
        yield each(WorkerState::random);
      }
      case SCRATCH -> each(worker -> worker.scratch(store.budget()));
      case COMMANDS -> once(supplied, this::newCommands);
    };
  }

  private Binding newCommands() {
    Channel channel = newChannel();
    commands = channel;
    return each(worker -> {
      CommandBuffer buffer = core.applier().newBuffer(worker.scope());
      worker.attach(channel, new CommandOutbox(core.applier(), buffer));
      return buffer;
    });
  }

  private Binding writer(ComponentType<?> event) {
    return once(
        event,
        () -> {
          Ring ring = core.events().ringOf(event);
          Channel channel = newChannel();
          events.add(channel);
          return each(worker -> {
            EventOutbox outbox = new EventOutbox(event, ring, store.budget(), worker.scope());
            worker.attach(channel, outbox);
            return outbox;
          });
        });
  }

  /** Two parameters for one kind of output share an outbox, or their order would be lost. */
  private Binding once(Object key, Supplier<Binding> first) {
    Binding known = outboxes.get(key);
    if (known != null) {
      return known;
    }
    int firstIndex = arguments.size();
    outboxes.put(key, each(worker -> worker.argument(firstIndex)));
    return first.get();
  }

  private Binding reader(RingReader reader) {
    state.readers.add(reader);
    return shared(reader);
  }

  private Binding lookup(Parameter.OfLookup lookup) {
    ViewType view = lookup.view();
    StoredType type = store.types().of(view.component());
    if (lookup.previous() && (view.kind().isMutable() || type.type().storage() == Storage.HEAP)) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "%s asks for previous values of %s. They are read-only, and heap components have none. Use a plain lookup."
              .formatted(name, type));
    }
    if (lookup.previous() && access.isExclusive()) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "%s runs alone, so its entities may move and have no previous values. Use a plain lookup."
              .formatted(name));
    }
    boolean steady = !access.isExclusive() && (lookup.previous() || !access.writes(type.type()));
    ValuesBySlot copy = steady && type.type().storage().isInTables() ? copyBySlot(type) : null;
    if (lookup.previous() && access.writes(type.type())) {
      PreviousValues values = new PreviousValues(store, type);
      previous.add(values);
      return each(worker ->
          view.newLookup(
              SystemLocator.ofCopy(store, type, worker.scope(), worker.row(), values.directory())
                  .withCopy(copy)));
    }
    boolean writes = view.kind().isMutable();
    if (access.isExclusive()) {
      // It moves entities itself, so its views live as those of direct calls do.
      return each(worker -> view.newLookup(DirectLocator.of(store, type, writes)));
    }
    return each(worker ->
        view.newLookup(
            SystemLocator.of(store, type, writes, worker.scope(), worker.row()).withCopy(copy)));
  }

  private Parallel parallel(WorkerState worker) {
    return new WorkerParallel(
        context.parallel(), worker.scope(), access.isExclusive() ? store.guard() : null);
  }

  private ValuesBySlot copyBySlot(StoredType type) {
    if (!copies.containsKey(type)) {
      bySlot.add(new ValuesBySlot(store, type));
    }
    return copies.computeIfAbsent(type, _ -> bySlot.getLast());
  }

  private Binding query(RowType<?> rows) {
    if (access.isExclusive()) {
      CachedQuery<?> direct = CachedQuery.direct(store, core.events(), rows);
      state.plans.add(direct.plan());
      return shared(direct);
    }
    QueryPlan further = newPlan(rows.spec());
    return each(
        worker -> CachedQuery.inSystem(further, rows, worker.scope(), access.outlivesLoops()));
  }

  private Binding resource(Parameter.OfResource resource) {
    ResourceHandle<?> handle =
        new ResourceHandle<>(
            core.resources().entry(resource.type()), name, scope, resource.writes());
    return switch (resource.form()) {
      case HANDLE -> shared(handle);
      case VALUE -> (worker, index) -> worker.refresh(index, handle, false);
      case OPTIONAL -> (worker, index) -> worker.refresh(index, handle, true);
    };
  }

  private Binding reduction(Parameter.OfReduction parameter) {
    if (!results.add(parameter.result())) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "%s has two reductions into %s. Give each a record of its own."
              .formatted(name, parameter.result().getSimpleName()));
    }
    SystemDescriptor method = access.definition().body.descriptor();
    MethodHandles.Lookup lookup = method == null ? MethodHandles.publicLookup() : method.lookup();
    Reduction reduction =
        Reduction.of(parameter, new ReductionResult(name, parameter, core.resources(), lookup));
    reductions.add(reduction);
    return each(worker -> worker.partOf(reduction));
  }

  private QueryPlan newPlan(QuerySpec spec) {
    QueryPlan created = new QueryPlan(store, core.events(), spec);
    state.plans.add(created);
    running.add(created);
    return created;
  }

  private Channel newChannel() {
    channels.add(new Channel());
    return channels.getLast();
  }

  static Binding shared(Object argument) {
    return each(worker -> argument);
  }

  static Binding each(Function<WorkerState, Object> factory) {
    return (worker, index) -> worker.argument(index, factory.apply(worker));
  }

  /** All that a schedule remembers of one system and that decides the world's future. */
  public static final class SystemState {
    /** Its queries, each with the stamp of its last run and its readers of removals. */
    public final List<QueryPlan> plans = new ArrayList<>();

    /** Its places in queues of events and removals. */
    public final List<RingReader> readers = new ArrayList<>();

    public boolean enabled;

    /** Whether a start-up, enter or exit system is due. */
    public boolean pending;

    SystemState() {}
  }
}
