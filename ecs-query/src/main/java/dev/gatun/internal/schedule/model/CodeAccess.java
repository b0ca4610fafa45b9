package dev.gatun.internal.schedule.model;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.query.RowParameter;
import dev.gatun.internal.query.ViewReuse;
import dev.gatun.internal.schedule.model.Use.Kind;
import dev.gatun.memory.Storage;
import dev.gatun.simd.effect.Callback;
import dev.gatun.simd.effect.Effects;
import dev.gatun.simd.effect.Root;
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

  /** Whether it stores a view of the current row or chunk where a later call may find it. */
  boolean keepsViews;

  /** Whether it may store a view that one of its queries gave it. */
  boolean keepsMatches;

  private final List<Use> declared;
  private final boolean hasOptionalViews;

  CodeAccess(Definition definition, @Nullable Object receiver, List<Use> declared) {
    this.declared = declared;
    this.hasOptionalViews =
        definition.body.parameters().stream()
            .anyMatch(parameter ->
                (parameter instanceof Parameter.OfRow row && row.row().optional())
                    || (parameter instanceof Parameter.OfEnd end && end.optional()));
    SystemDescriptor method = definition.body.descriptor();
    if (method != null) {
      Class<?> type = receiver == null ? null : receiver.getClass();
      race = add(Effects.of(method.method(), type, ViewReuse::isView), _ -> receiver);
    } else {
      race = add(definition.lambda);
    }
    for (Definition.Condition<?> condition : definition.conditions) {
      // It is tested once, before any row.
      var _ = add(condition.code());
    }
  }

  private @Nullable String add(@Nullable Callback code) {
    return code == null || ViewReuse.isOfAddOn(code.host())
        ? null
        : add(code.effects(ViewReuse::isView), code::captured);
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
    keepsViews |= effects.kept().stream().anyMatch(this::mayFollowRows);
    keepsMatches |= ViewReuse.mayKeepViews(effects);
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

  /** An optional, and its value until that is cast, are known only as objects. */
  private boolean mayFollowRows(Class<?> type) {
    return type == Object.class ? hasOptionalViews : RowParameter.of(type) != null;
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
