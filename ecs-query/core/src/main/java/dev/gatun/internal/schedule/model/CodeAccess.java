package dev.gatun.internal.schedule.model;

import dev.gatun.component.Columns;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Ref;
import dev.gatun.internal.query.RowParameter;
import dev.gatun.internal.query.ViewReuse;
import dev.gatun.internal.schedule.model.Use.Kind;
import dev.gatun.memory.Storage;
import dev.gatun.simd.effect.Callback;
import dev.gatun.simd.effect.Effects;
import dev.gatun.simd.effect.Root;
import dev.gatun.space.Cell;
import dev.gatun.spi.LatticeViewOf;
import dev.gatun.spi.SystemDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What the bytecode of a system and of its conditions touches, beyond what the system declares. */
final class CodeAccess {

  final List<Use> uses = new ArrayList<>();

  /** Why the rows would race, if they would. */
  @Nullable String race;

  /** Whether there was too much code to follow. */
  boolean unbounded;

  /** Whether a later call may find a view of the current row or chunk. */
  boolean keepsViews;

  /** Whether it may use a loop over one of its queries, or that loop's views, after closing it. */
  boolean outlivesLoops;

  private final List<Use> declared;

  /** Whether the bytecode has only {@code Object} or {@code Optional} for one of its views. */
  private final boolean hasErasedViews;

  CodeAccess(Definition definition, @Nullable Object receiver, List<Use> declared) {
    this.declared = declared;
    this.hasErasedViews =
        definition.lambda != null
            || definition.body.parameters().stream()
                .anyMatch(parameter ->
                    (parameter instanceof Parameter.OfRow row && row.row().optional())
                        || (parameter instanceof Parameter.OfEnd end && end.optional()));
    SystemDescriptor method = definition.body.descriptor();
    Callback lambda = definition.lambda;
    if (method != null) {
      Class<?> type = receiver == null ? null : receiver.getClass();
      addBody(Effects.of(method.method(), type, ViewReuse::isView), _ -> receiver);
    } else if (lambda != null && !ViewReuse.isOfAddOn(lambda.host())) {
      addBody(lambda.effects(ViewReuse::isView), lambda::captured);
    }
    for (Definition.Condition<?> condition : definition.conditions) {
      Callback code = condition.code();
      if (code != null && !ViewReuse.isOfAddOn(code.host())) {
        // It is tested once, before any row.
        var _ = add(code.effects(ViewReuse::isView), code::captured);
      }
    }
  }

  private void addBody(Effects effects, IntFunction<@Nullable Object> captured) {
    race = add(effects, captured);
    keepsViews = !effects.complete() || effects.kept().stream().anyMatch(this::mayFollowRows);
    outlivesLoops = ViewReuse.mayOutliveLoops(effects);
  }

  /** Adds the uses of some code, and describes its first write. */
  private @Nullable String add(Effects effects, IntFunction<@Nullable Object> captured) {
    String write = null;
    for (Effects.Touch touch : effects.touches()) {
      for (Use use : usesOf(touch.root(), touch.writes(), captured)) {
        uses.add(use);
        if (write == null && use.writes() && use.kind() != Kind.NESTED) {
          write = "it writes %s (%s)".formatted(describe(use), touch.position());
        }
      }
    }
    unbounded |= !effects.complete();
    return write != null || effects.complete() ? write : "it calls more code than can be checked";
  }

  private List<Use> usesOf(Root root, boolean writes, IntFunction<@Nullable Object> captured) {
    return switch (root) {
      case Root.Static(var field) -> List.of(new Use(Kind.STATIC, field, writes, null));
      case Root.Constants(var type) -> List.of(new Use(Kind.STATIC, type, writes, null));
      case Root.Nested(var type) -> List.of(new Use(Kind.NESTED, type, writes, null));
      case Root.Captured(int index) -> {
        Object object = captured.apply(index);
        yield object == null ? List.of() : List.of(new Use(Kind.OBJECT, object, writes, null));
      }
      // Entities may share a heap object, so no query limits who sees the write.
      case Root.Supplied(var type) ->
          declared.stream()
              .filter(use -> writes && mayBe(use, type))
              .map(use -> new Use(use.kind(), use.subject(), true, null))
              .toList();
    };
  }

  /** What {@code Row.view} and {@code Chunk.columns} return has its own type only once cast. */
  private boolean mayFollowRows(Class<?> type) {
    return type == Object.class
        ? hasErasedViews
        : type == Ref.class
            || type == Columns.class
            || type == Cell.class
            || isAround(type)
            || RowParameter.of(type) != null;
  }

  private static boolean isAround(Class<?> type) {
    LatticeViewOf view = type.getAnnotation(LatticeViewOf.class);
    return view != null && view.kind() == LatticeViewOf.Kind.AROUND;
  }

  private static boolean mayBe(Use use, Class<?> type) {
    Class<?> supplied =
        switch (use.subject()) {
          case Class<?> resource -> resource;
          case ComponentType<?> component when component.storage() == Storage.HEAP ->
              component.valueClass();
          default -> null;
        };
    return supplied != null && (type.isAssignableFrom(supplied) || supplied.isAssignableFrom(type));
  }

  private static String describe(Use use) {
    return use.kind() == Kind.COMPONENT ? "the heap component " + use.label() : use.label();
  }
}
