package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.schedule.edge.EdgeShape.Port;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.spi.Loop;
import java.util.function.Supplier;

/** Runs batches of edges on one thread. The current row is the edge's position. */
public final class EdgeLoop {
  private final EdgePlan plan;
  private final GatherBuffer gatherBuffer;
  private final int thread;
  private final RowBinder binder;
  private final RowPointer pointer;
  private final long[] offsets;
  private final Supplier<DirectEdges> newViews;
  private final DirectEdges direct;

  /**
   * Adds the views of the ends to a binder's arguments, and ties all its views to gathered columns.
   *
   * @param method calls the system's method for each row, through no kernel
   */
  public EdgeLoop(EdgePlan plan, int thread, RowBinder binder, AccessScope scope, Loop method) {
    this.plan = plan;
    this.gatherBuffer = plan.gatherBuffer;
    this.thread = thread;
    this.binder = binder;
    this.pointer = binder.pointer();
    this.offsets = gatherBuffer.newOffsets();
    this.newViews = () -> new DirectEdges(plan, binder, scope, method);
    this.direct = newViews.get();
    for (int i = 0; plan.obstacle() == null && i < plan.shape.ports.length; i++) {
      Port port = plan.shape.ports[i];
      ComponentCursor cursor;
      if (port.isOfEdge()) {
        cursor = binder.cursor(port.type().type(), false);
      } else {
        cursor = new ComponentCursor(pointer, port.writes());
        var end = (Parameter.OfEnd) plan.shape.parameters.get(port.parameter());
        binder.arguments()[port.parameter()] = end.view().newView(cursor);
      }
      cursor.firstColumn(gatherBuffer.firstOffsetIndex(i));
    }
  }

  /** Runs a batch: through the kernel if it is gathered, and else on the world's own memory. */
  public void run(Loop kernel, int batch) throws Exception {
    int from = plan.groups().start(batch);
    int to = plan.groups().start(batch + 1);
    if (!plan.isGathered(batch)) {
      pointer.pointAt(gatherBuffer.memory(), offsets, from);
      runDirectly(from, to);
      return;
    }
    gatherBuffer.gather(thread, offsets, from, to);
    pointer.pointAt(gatherBuffer.memory(), offsets, from);
    try {
      kernel.run(binder.arguments(), pointer, from, to);
    } finally {
      gatherBuffer.ends.scatter(gatherBuffer.memory(), thread, from, to);
    }
  }

  private void runDirectly(int from, int to) throws Exception {
    if (!plan.shape.keepsViews) {
      direct.run(from, to);
      return;
    }
    for (int position = from; position < to; position++) {
      newViews.get().run(position, position + 1);
    }
  }
}
