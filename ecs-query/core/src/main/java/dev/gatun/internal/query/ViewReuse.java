package dev.gatun.internal.query;

import dev.gatun.component.Columns;
import dev.gatun.component.Ref;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.simd.effect.Callback;
import dev.gatun.simd.effect.Effects;
import dev.gatun.space.Cell;
import dev.gatun.spi.LatticeViewOf;
import dev.gatun.system.SystemContext;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Decides whether a loop may show all rows through the same views, which is fast and allocates
 * nothing. It may once the bytecode of its action shows that no view outlives a call. Otherwise
 * each call needs views of its own, or a kept one would show the next entity.
 */
public final class ViewReuse {
  /** New views for this many rows cost less than reading the action's bytecode. */
  private static final int ROWS_BEFORE_READING = 1024;

  private static final List<String> ADD_ONS =
      List.of("dev.gatun.spatial.", "dev.gatun.render.", "dev.gatun.embed.");

  private static final ClassValue<ViewReuse> BY_ACTION =
      new ClassValue<>() {
        @Override
        protected ViewReuse computeValue(Class<?> action) {
          return new ViewReuse(isOfAddOn(action));
        }
      };

  /** What an action does may depend on the classes of the objects that it captured. */
  private record Verdict(Predicate<Object> covers, boolean keepsViews) {}

  private final boolean trusted;

  // Threads that race for these only delay or repeat the reading.
  private int rowsSeen;
  private volatile Verdict[] verdicts = {};

  private ViewReuse(boolean trusted) {
    this.trusted = trusted;
  }

  /**
   * Returns whether the action may have reused views from now on. Call it while the program's call
   * that handed the action over is on the stack.
   *
   * @param rows how many rows its next call is about
   */
  public static <T> boolean allows(Class<? super T> type, T action, int rows) {
    ViewReuse known = BY_ACTION.get(action.getClass());
    for (Verdict verdict : known.verdicts) {
      if (verdict.covers().test(action)) {
        return !verdict.keepsViews();
      }
    }
    return known.trusted || known.decide(type, action, rows);
  }

  /** Returns whether code may keep a view, or an object that has some. */
  public static boolean mayKeepViews(Effects effects) {
    return !effects.complete() || effects.kept().stream().anyMatch(ViewReuse::hasViews);
  }

  /** Returns whether code may use a loop of {@link Query#rows}, or its views, after closing it. */
  public static boolean mayOutliveLoops(Effects effects) {
    return !effects.complete()
        || effects.outlivesLoop()
        || effects.kept().contains(Query.class)
        || effects.kept().contains(SystemContext.class);
  }

  /** Recognizes generated views. */
  public static boolean isView(Class<?> type) {
    return Ref.class.isAssignableFrom(type)
        || Columns.class.isAssignableFrom(type)
        || type == Cell.class
        || type.isAnnotationPresent(LatticeViewOf.class);
  }

  /** The engine's own code keeps no view, and declares all that it touches. */
  public static boolean isOfAddOn(Class<?> code) {
    return ADD_ONS.stream().anyMatch(code.getName()::startsWith);
  }

  private <T> boolean decide(Class<? super T> type, T action, int rows) {
    if (rowsSeen < ROWS_BEFORE_READING) {
      rowsSeen += rows;
      return false;
    }
    Callback code = new Callback(type, action);
    boolean keepsViews = mayKeepViews(code.effects(ViewReuse::isView));
    Verdict[] earlier = verdicts;
    Verdict[] all = Arrays.copyOf(earlier, earlier.length + 1);
    all[earlier.length] = new Verdict(code.alike(), keepsViews);
    verdicts = all;
    return !keepsViews;
  }

  private static boolean hasViews(Class<?> type) {
    return type == Object.class
        || isView(type)
        || type.isAnnotationPresent(QueryRow.class)
        || RowParameter.of(type) != null;
  }
}
