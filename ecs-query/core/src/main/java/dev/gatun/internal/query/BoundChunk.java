package dev.gatun.internal.query;

import dev.gatun.component.Columns;
import dev.gatun.component.ComponentType;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.memory.Slab;
import dev.gatun.memory.Storage;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.Chunk;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** The current chunk of a binder. */
final class BoundChunk implements Chunk {
  private final RowBinder binder;
  private final ViewCache views;

  BoundChunk(RowBinder binder) {
    this.binder = binder;
    this.views = new ViewCache(binder);
  }

  @Override
  public int size() {
    return chunk().size();
  }

  @Override
  public long id() {
    return chunk().id();
  }

  @Override
  public long entity(int row) {
    return chunk().entity(Objects.checkIndex(row, size()));
  }

  @Override
  public MemorySegment entities() {
    return chunk().column(0, false);
  }

  @Override
  public boolean has(ComponentType<?> component) {
    return EntityTable.of(chunk()).has(binder.stored(component));
  }

  @Override
  public <C extends Columns<?>> C columns(Class<C> columns) {
    return views.get(columns);
  }

  @Override
  public MemorySegment column(ComponentType<?> component, int field) {
    return binder.presentCursor(component, false).column(columnOf(component, field));
  }

  @Override
  public int offset(ComponentType<?> component, int field) {
    int inStruct = component.layout().fields().get(field).offset();
    return component.storage() == Storage.SPLIT ? 0 : inStruct;
  }

  @Override
  public int stride(ComponentType<?> component, int field) {
    return binder.stored(component).group().stride(columnOf(component, field));
  }

  @Override
  public Slab slab() {
    return chunk().block().slab();
  }

  @Override
  public long slabOffset(ComponentType<?> component, int field) {
    int column = binder.presentCursor(component, false).firstColumn() + columnOf(component, field);
    return entitiesSlabOffset() + chunk().offsets()[column] + offset(component, field);
  }

  @Override
  public long entitiesSlabOffset() {
    return chunk().block().offset();
  }

  @Override
  public long version(ComponentType<?> component) {
    var _ = binder.presentCursor(component, false);
    if (binder.scope() instanceof QueryScope direct) {
      direct.versionsNoted();
    }
    return chunk().version(chunk().table().placeOf(binder.stored(component).id()));
  }

  @Override
  public long entitiesVersion() {
    return chunk().rowVersion();
  }

  private TableChunk chunk() {
    return binder.pointer().chunk();
  }

  private static int columnOf(ComponentType<?> component, int field) {
    Objects.checkIndex(field, component.layout().fields().size());
    return component.storage() == Storage.SPLIT ? field : 0;
  }
}
