package dev.gatun.internal.schedule.run;

import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.spi.Loop;
import dev.gatun.spi.RowCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The loop of a system whose bytecode keeps a view. Each call gets views of its own, which end with
 * it. Those of other systems follow the rows, and a kept one would show the next entity.
 *
 * @param current the row that the system's other arguments follow
 */
record FreshViews(Body body, QueryPlan plan, AccessScope scope, RowPointer current)
    implements Loop {
  @Override
  public void run(@Nullable Object[] arguments, RowCursor rows, int from, int to) throws Exception {
    if (body.kind() == Body.Kind.EACH_CHUNK) {
      call(arguments, from, to);
      return;
    }
    for (int row = from; row < to; row++) {
      call(arguments, row, row + 1);
    }
  }

  private void call(@Nullable Object[] arguments, int from, int to) throws Exception {
    RowBinder views = new RowBinder(plan, scope, arguments.length);
    System.arraycopy(arguments, 0, views.arguments(), 0, arguments.length);
    List<Parameter> parameters = body.parameters();
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i) instanceof Parameter.OfRow row) {
        views.bind(i, row.row());
      }
    }
    try {
      views.enter(current.chunk());
      views.moveTo(from);
      body.loop().run(views.arguments(), current, from, to);
    } finally {
      views.release();
    }
  }
}
