package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.schedule.edge.EdgeShape.Port;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.spi.Loop;
import dev.gatun.spi.RowCursor;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs edges one by one, with views of the world's own memory, where two ends may be one entity.
 */
final class DirectEdges extends RowCursor {
  private final EdgePlan plan;
  private final Groups groups;
  private final Loop method;
  private final RowBinder gathered;
  private final RowBinder own;
  private final End[] ends;

  /** The arguments that are no views, and so are those of the gathered loop. */
  private final int[] shared;

  DirectEdges(EdgePlan plan, RowBinder gathered, AccessScope scope, Loop method) {
    List<Parameter> parameters = plan.shape.parameters;
    this.plan = plan;
    this.groups = plan.groups();
    this.method = method;
    this.gathered = gathered;
    this.own = new RowBinder(plan.query, scope, gathered.arguments().length);
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i) instanceof Parameter.OfRow row) {
        own.bind(i, row.row());
      }
    }
    this.ends =
        Stream.of(plan.shape.ports)
            .filter(port -> !port.isOfEdge())
            .map(port -> new End(port, (Parameter.OfEnd) parameters.get(port.parameter()), scope))
            .toArray(End[]::new);
    this.shared =
        IntStream.range(0, gathered.arguments().length)
            .filter(i ->
                i == parameters.size()
                    || !(parameters.get(i) instanceof Parameter.OfRow
                        || parameters.get(i) instanceof Parameter.OfEnd))
            .toArray();
  }

  void run(int from, int to) throws Exception {
    @Nullable Object[] arguments = own.arguments();
    for (int index : shared) {
      arguments[index] = gathered.arguments()[index];
    }
    try {
      if (plan.obstacle() == null) {
        method.run(arguments, this, from, to);
        return;
      }
      // A loop reads its arguments once, and an optional one differs from edge to edge.
      for (int position = from; position < to; position++) {
        moveTo(position);
        method.run(arguments, gathered.pointer(), position, position + 1);
      }
    } finally {
      own.release();
      for (End end : ends) {
        end.release();
      }
    }
  }

  @Override
  public void moveTo(int position) {
    RowNumbers rows = plan.edges.edgeRows;
    int number = groups.edgeAt[position];
    int place = rows.placeOf(number);
    own.enter(rows.chunk(place));
    own.moveTo(number - rows.first(place));
    // Reductions and random numbers follow the gathered pointer, whichever way an edge runs.
    gathered.pointer().moveTo(position);
    if (plan.shape.usesEntity) {
      Segments.setLong(plan.gatherBuffer.memory(), (long) position * Long.BYTES, entity());
    }
    for (End end : ends) {
      end.moveTo(groups.ends[end.port.end()][position]);
    }
  }

  @Override
  public long entity() {
    return own.pointer().entity();
  }

  /** One view of one end. */
  private final class End {
    final Port port;
    private final ComponentCursor cursor;
    private final Object argument;
    private int lastPlace = -1;

    End(Port port, Parameter.OfEnd parameter, AccessScope scope) {
      this.port = port;
      this.cursor = new ComponentCursor(new RowPointer(scope), port.writes());
      Object view = parameter.view().newView(cursor);
      this.argument = port.optional() ? Optional.of(view) : view;
      own.arguments()[port.parameter()] = argument;
    }

    void moveTo(int number) {
      RowNumbers rows = plan.edges.endRows;
      int place = rows.placeOf(number);
      int row = number - rows.first(place);
      if (place == lastPlace) {
        cursor.pointer().moveTo(row);
        return;
      }
      TableChunk chunk = rows.chunk(place);
      boolean present;
      if (port.type().sparse() == null) {
        lastPlace = place;
        cursor.pointer().pointAt(chunk, row);
        cursor.firstColumn(EntityTable.of(chunk).firstColumnOf(port.type()));
        present = cursor.isPresent();
      } else {
        present = plan.store.tryPoint(cursor, chunk.entity(row), port.type());
      }
      if (port.optional()) {
        own.arguments()[port.parameter()] = present ? argument : Optional.empty();
      } else if (!present) {
        throw plan.edges.missing(entity(), chunk.entity(row), port);
      }
    }

    void release() {
      lastPlace = -1;
      cursor.pointer().release();
    }
  }
}
