package dev.gatun.internal.query;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Ref;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.query.Row;

/** The current row of a binder, for a query that was built at run time. */
final class BoundRow implements Row {
  private final RowBinder binder;
  private final ViewCache views;

  BoundRow(RowBinder binder) {
    this.binder = binder;
    this.views = new ViewCache(binder);
  }

  @Override
  public long entity() {
    return binder.pointer().entity();
  }

  @Override
  public boolean has(ComponentType<?> component) {
    var _ = binder.pointer().chunk();
    return binder.cursor(component, false).isPresent();
  }

  @Override
  public <T> T get(ComponentType<T> component) {
    return Values.read(component, binder.presentCursor(component, false));
  }

  @Override
  public void set(Object value) {
    ComponentType<?> type = Values.typeOf(value);
    Values.checkIsValue(value);
    ComponentCursor cursor = binder.presentCursor(type, true);
    Values.check(type, value);
    Values.write(type, value, cursor);
    ColumnGroup group = binder.stored(type).group();
    if (group.isTracked()) {
      cursor.markChanged(group.changedColumn());
    }
  }

  @Override
  public <V extends Ref<?>> V view(Class<V> view) {
    return views.get(view);
  }
}
