package dev.gatun.internal.schedule.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.model.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The index of systems finds what comparing all pairs finds, and spares most comparisons. */
class OrderingTest {
  private static final List<Class<?>> RESOURCES =
      List.of(StringBuilder.class, CharSequence.class, ArrayList.class, List.class, Thread.class);

  @Test
  void everyConflictingPairIsOrderedAndNoOther() {
    for (int seed = 0; seed < 200; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      List<Object> receivers = List.of("text", new ArrayList<>(), new ArrayList<>());
      List<Access> added = new ArrayList<>();
      for (int i = 0; i < 12; i++) {
        Parameter parameter =
            random.nextInt(20) == 0
                ? Parameter.Supplied.WORLD
                : resource(RESOURCES.get(random.nextInt(RESOURCES.size())), random.nextInt(3) == 0);
        Definition system = system(i, parameter);
        if (i > 0 && random.nextInt(4) == 0) {
          system.before.add("s" + random.nextInt(i));
        }
        added.add(Access.of(system, random.nextInt(4) == 0 ? receivers.get(i % 3) : null));
      }
      check(new Ordering(added), "seed " + seed);
    }
  }

  @Test
  void systemsAreComparedOnlyWithThoseThatTheyMayConflictWith() {
    int count = 2_000;
    List<Access> added =
        IntStream.range(0, count)
            .mapToObj(i -> Access.of(system(i, resource(RESOURCES.get(i % 5), i % 5 < 2)), null))
            .toList();
    Ordering ordering = new Ordering(added);
    assertThat(ordering.dependencies()).hasSize(2 * (count / 5 - 1));
    assertThat(ordering.comparisons()).isLessThan(count);
  }

  private static void check(Ordering ordering, String seed) {
    List<Access> systems = ordering.systems();
    boolean[][] ordered = closure(ordering, false);
    boolean[][] declared = closure(ordering, true);
    List<Ordering.Dependency> ambiguous = new ArrayList<>();
    for (int first = 0; first < systems.size(); first++) {
      for (int second = first + 1; second < systems.size(); second++) {
        String conflict = systems.get(first).conflictWith(systems.get(second));
        assertThat(conflict == null || ordered[first][second]).as(seed).isTrue();
        if (conflict != null && !declared[first][second]) {
          ambiguous.add(new Ordering.Dependency(first, second, conflict));
        }
      }
    }
    assertThat(ordering.ambiguities()).as(seed).isEqualTo(ambiguous);
    assertThat(ordering.dependencies())
        .as(seed)
        .allMatch(dependency -> dependency.from() < dependency.to())
        .allMatch(dependency ->
            isDeclared(dependency)
                || systems.get(dependency.from()).conflictWith(systems.get(dependency.to()))
                    != null);
  }

  private static boolean[][] closure(Ordering ordering, boolean declaredOnly) {
    int count = ordering.systems().size();
    boolean[][] before = new boolean[count][count];
    // The dependencies come sorted by their ends.
    for (Ordering.Dependency dependency : ordering.dependencies()) {
      for (int i = 0; i < count && (!declaredOnly || isDeclared(dependency)); i++) {
        before[i][dependency.to()] |= i == dependency.from() || before[i][dependency.from()];
      }
    }
    return before;
  }

  private static boolean isDeclared(Ordering.Dependency dependency) {
    return dependency.reason().contains("is declared");
  }

  private static Parameter resource(Class<?> type, boolean writes) {
    return new Parameter.OfResource(type, Parameter.Form.VALUE, writes);
  }

  private static Definition system(int number, Parameter parameter) {
    return new Definition(
        "s" + number, new Body(Body.Kind.ONCE, null, List.of(parameter), (_, _, _, _) -> {}, null));
  }
}
