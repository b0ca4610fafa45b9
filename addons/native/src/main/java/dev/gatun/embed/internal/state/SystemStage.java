package dev.gatun.embed.internal.state;

import static java.util.Objects.requireNonNull;

import dev.gatun.command.Commands;
import dev.gatun.component.ComponentType;
import dev.gatun.embed.internal.type.CType;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.query.QuerySpec;
import dev.gatun.system.SystemContext;
import org.jspecify.annotations.Nullable;

/** The world as one thread of a C system sees it, during a call. */
final class SystemStage extends Stage {
  private final String name;
  private final CTerms terms;
  private final SystemContext context;
  private final @Nullable ChunkArray allChunks;
  private volatile @Nullable Thread caller;

  /** {@code allChunks} is null for a system that is called for each chunk. */
  SystemStage(
      Binding binding,
      String name,
      CTerms terms,
      SystemContext context,
      @Nullable ChunkArray allChunks) {
    super(binding, AccessScope.NONE);
    this.name = name;
    this.terms = terms;
    this.context = context;
    this.allChunks = allChunks;
  }

  void calledOn(@Nullable Thread thread) {
    caller = thread;
  }

  @Override
  public Commands commands() {
    return context.commands();
  }

  @Override
  public <T> Events.Writer<T> writer(ComponentType<T> event) {
    checkDeclared(terms.sent().contains(event), "send", event);
    return context.writer(event);
  }

  @Override
  public Events.Reader<?> reader(ComponentType<?> event) {
    checkDeclared(terms.received().contains(event), "receive", event);
    return context.reader(event);
  }

  @Override
  public Object resource(Class<?> type) {
    checkDeclared(terms.resources().containsKey(type), "resource", type.getSimpleName());
    return context.resource(type);
  }

  @Override
  public <T> void setResource(Class<T> type, Object value) {
    checkDeclared(
        terms.resources().getOrDefault(type, false), "resource write", type.getSimpleName());
    context.setResource(type, type.cast(value));
  }

  @Override
  public void visited(long count) {
    QuerySpec query = terms.query();
    if (allChunks == null || query == null) {
      super.visited(count);
    } else {
      binding().engine().visitedOnly(context.query(query), allChunks.checkVisited(count));
    }
  }

  @Override
  void check() {
    if (!Thread.currentThread().equals(caller)) {
      throw WorldError.STALE_VIEW.exception(
          "The run->world of the system %s was used outside its call. Use it only there, on that thread."
              .formatted(name));
    }
  }

  @Override
  boolean isShared() {
    return false;
  }

  @Override
  void checkReach(CType type, boolean writes) {
    CTerms.Reach reach = terms.lookups().get(type);
    checkDeclared(
        reach != null && (reach.writes() || !writes),
        writes ? "lookup write or resource write" : "lookup or resource",
        type);
  }

  /** The lookup's query has marked the chunks. Only a row of its own has the system's stamp. */
  @Override
  void markWritten(long entity, CType type, ComponentCursor at) {
    if (type.type().isTracked()) {
      context
          .query(requireNonNull(terms.lookups().get(type)).spec())
          .get(entity)
          .set(Values.readStruct(type.type(), at));
    }
  }

  private void checkDeclared(boolean declared, String kind, Object what) {
    if (!declared) {
      throw WorldError.UNDECLARED_ACCESS.exception(
          "The system %s does not declare this use of %s. Add a %s term for it."
              .formatted(name, what, kind));
    }
  }
}
