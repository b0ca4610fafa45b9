package dev.gatun.internal.schedule.run;

import dev.gatun.component.ComponentType;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.lattice.LatticeAccess;
import dev.gatun.internal.lattice.LatticeViewType;
import dev.gatun.internal.lattice.StoredLattice;
import dev.gatun.internal.place.WorldPlaces;
import dev.gatun.internal.schedule.argument.Asks;
import dev.gatun.internal.schedule.argument.Contest;
import dev.gatun.internal.schedule.argument.Deposits;
import dev.gatun.internal.schedule.argument.RunHook;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.schedule.run.Bindings.Binding;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.spi.Cells;
import dev.gatun.spi.LatticeViewOf;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the parameters of one system that are lattices, places or claims. */
final class SpaceBindings {
  final List<RunHook> hooks = new ArrayList<>();
  final List<WorldPlaces<?>> places = new ArrayList<>();
  private final ScheduleContext context;
  private final WorldCore core;
  private final Access access;
  private final Body body;
  private final SystemScope scope;

  SpaceBindings(ScheduleContext context, Access access, SystemScope scope) {
    this.context = context;
    this.core = context.core();
    this.access = access;
    this.body = access.definition().body;
    this.scope = scope;
  }

  /** Binds a view that reads or writes a whole lattice. */
  Binding lattice(LatticeViewType view) {
    StoredLattice lattice = core.lattices().entry(view.component());
    boolean ofCell =
        body.parameters(Parameter.OfCell.class).stream()
            .anyMatch(cell ->
                cell.view().component().equals(view.component())
                    && (view.writes() || cell.view().kind().isMutable()));
    boolean around =
        body.parameters(Parameter.OfLattice.class).stream()
            .anyMatch(other ->
                other
                    .view()
                    .equals(new LatticeViewType(view.component(), LatticeViewOf.Kind.AROUND)));
    if (view.writes() && (ofCell || around)) {
      throw refusal(
          "visits the cells of %s, and could write any of them".formatted(view.component()),
          "Write the current cell, or make deposits");
    }
    if (body.takesWorld()) {
      // It may replace the lattice, so its views look for it each time.
      return Bindings.shared(view.newView(new LatticeAccess(lattice, core.store())));
    }
    LatticeAccess cells = new LatticeAccess(lattice, scope);
    NativeBuffer copy = ofCell ? new NativeBuffer(core.store().budget(), "previous values") : null;
    hooks.add(new Shown(lattice, cells, view.writes(), copy));
    return Bindings.shared(view.newView(cells));
  }

  Binding deposits(LatticeViewType view) {
    Deposits deposits =
        new Deposits(
            core.lattices().entry(view.component()),
            view.component().layout().fields(),
            context.parallel());
    if (body.takesWorld()) {
      throw refusal(
          "takes the world, and makes deposits that would wait for its end",
          "Take the lattice's Mut view");
    }
    hooks.add(deposits);
    return Bindings.each(worker -> {
      Deposits.Part part = deposits.newPart(worker.scope());
      worker.afterEachPiece(part);
      return view.newView(part);
    });
  }

  Binding places(Parameter.OfPlaces parameter) {
    ComponentType<?> type = parameter.component();
    if (body.takesWorld()) {
      return Bindings.shared(newPlaces(parameter, true));
    }
    if (access.writesThroughViews(type)) {
      throw refusal(
          "takes the places of %s, which would not follow its writes to that".formatted(type),
          "Read %s, and change it through Places.Mut; keep what else you write in another component"
              .formatted(type));
    }
    WorldPlaces<?> bound = newPlaces(parameter, false);
    places.add(bound);
    hooks.add(
        new RunHook() {
          @Override
          public void begin(long step, long key) {
            bound.beginRun();
          }

          @Override
          public void end() {
            bound.endRun();
          }
        });
    return Bindings.shared(bound);
  }

  Binding claims(Parameter.OfClaims parameter) {
    Contest contest =
        core.state(Contest.All.class, Contest.All::new).named(parameter.contest(), core.store());
    if (parameter.asks()) {
      Asks asks = new Asks(contest);
      hooks.add(asks);
      return Bindings.each(worker -> asks.newPart(worker.rows(), worker.scope()));
    }
    Contest.Results results = contest.new Results(scope);
    hooks.add(results);
    return Bindings.shared(results);
  }

  private WorldPlaces<?> newPlaces(Parameter.OfPlaces parameter, boolean direct) {
    var within = direct ? core.store() : scope;
    return parameter.writes()
        ? new WorldPlaces.Mut<>(core.store(), core.places(), parameter.component(), within)
        : new WorldPlaces<>(core.store(), core.places(), parameter.component(), within);
  }

  private RuntimeException refusal(String fault, String remedy) {
    return ScheduleError.BAD_SYSTEM.exception(
        "%s %s. %s.".formatted(access.definition().name, fault, remedy));
  }

  /** Shows a lattice during each run, or a copy if the system writes its cells meanwhile. */
  private record Shown(
      StoredLattice lattice, LatticeAccess cells, boolean writes, @Nullable NativeBuffer copy)
      implements RunHook {
    @Override
    public void begin(long step, long key) {
      Cells.Storage storage = writes ? lattice.write() : lattice.read();
      if (copy != null) {
        copy.reserveExactly(storage.memory().byteSize());
        copy.memory().copyFrom(storage.memory());
        storage =
            new Cells.Storage(storage.space(), storage.count(), copy.memory(), storage.starts());
      }
      cells.beginRun(storage);
    }

    @Override
    public void end() {
      cells.endRun();
    }

    @Override
    public void close() {
      if (copy != null) {
        copy.close();
      }
    }
  }
}
