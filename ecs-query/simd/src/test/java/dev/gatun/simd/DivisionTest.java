package dev.gatun.simd;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.fake.Handles;
import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.plan.Plan;
import dev.gatun.simd.plan.Planner;
import dev.gatun.simd.plan.Target;
import dev.gatun.simd.run.Jvm;
import dev.gatun.simd.run.LaneLoop;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.RowAccess;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Divides dividends of every size by constants of every size, and compares that with Java. */
class DivisionTest {
  private static final int ROWS = 128;
  private static final Column VALUES = column(0);
  private static final Column QUOTIENTS = column(1);
  private static final Column REMAINDERS = column(2);
  private static final long[] EDGES = {
    1,
    -1,
    2,
    3,
    -3,
    7,
    10,
    641,
    1 << 30,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };

  @ParameterizedTest
  @EnumSource(names = {"INT", "LONG"})
  void quotientsAndRemaindersAreJavasAndStayOnVectors(Type type) throws Exception {
    assertThat(Jvm.target()).isPresent();
    SplittableRandom random = new SplittableRandom(type.isWide() ? 64 : 32);
    for (int round = 0; round < 300; round++) {
      long drawn =
          round < 4 * EDGES.length
              ? EDGES[round / 4]
              : random.nextLong() >> random.nextInt(type.isWide() ? 0 : 32, 63);
      long by = cut(type, drawn) == 0 ? 5 : cut(type, drawn);
      Op shift = random.nextBoolean() ? Op.SHR : Op.USHR;
      // An unsigned int in a long has a path of its own.
      int count = round % 4 == 0 ? 0 : round % 4 == 1 ? 32 : random.nextInt(64);
      check(type, by, shift, count, random);
    }
  }

  private static void check(Type type, long by, Op shift, int count, SplittableRandom random)
      throws Exception {
    Graph graph = new Graph();
    Node a = graph.binary(shift, graph.convert(graph.load(VALUES), type), graph.constant(count));
    Node divisor = graph.constant(type, by);
    // The second division relies on the range that the first has noted.
    Node remainder =
        graph.binary(Op.REM, graph.binary(Op.REM, a, divisor), graph.constant(type, 11));
    Map<Column, Node> stores =
        Map.of(
            QUOTIENTS, graph.convert(graph.binary(Op.DIV, a, divisor), Type.LONG),
            REMAINDERS, graph.convert(remainder, Type.LONG));
    Dataflow flow =
        new Dataflow(
            stores,
            List.of(),
            Dataflow.ArrayWrites.NONE,
            graph.bool(false),
            graph.bool(false),
            Map.of(),
            List.of());
    assertThat(Planner.plan(flow, Paths.TARGETS.get(1), Planner.STAGE_SIZE).isAllVectors())
        .isTrue();
    long[] values = LongStream.range(0, ROWS).map(_ -> dividend(by, count, type, random)).toArray();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate(JAVA_LONG, 3 * ROWS);
      MemorySegment.copy(values, 0, memory, JAVA_LONG, 0, ROWS);
      run(Planner.plan(flow, Target.SCALAR, Planner.STAGE_SIZE), memory);
      for (int row = 0; row < ROWS; row++) {
        long value = shifted(type, values[row], shift, count);
        assertThat(
                List.of(
                    memory.getAtIndex(JAVA_LONG, ROWS + row),
                    memory.getAtIndex(JAVA_LONG, 2 * ROWS + row)))
            .as("%s %s by %s, after %s %s", type, value, by, shift, count)
            .containsExactly(cut(type, value / by), value % by % 11);
      }
    }
  }

  /** A factor that is slightly wrong shows next to the multiples that are furthest from zero. */
  private static long dividend(long by, int count, Type type, SplittableRandom random) {
    int used = count & (type.isWide() ? 63 : 31);
    long end = type.isWide() ? Long.MAX_VALUE : Integer.MAX_VALUE;
    long value =
        switch (random.nextInt(4)) {
          case 0 -> end >> used;
          case 1 -> ~end >> used;
          case 2 -> (2 * end + 1) >>> used;
          default -> random.nextLong() >> random.nextInt(64);
        };
    return (random.nextInt(4) == 0 ? value : value / by * by + random.nextInt(-1, 2)) << used;
  }

  private static long shifted(Type type, long value, Op shift, int count) {
    if (type.isWide()) {
      return shift == Op.SHR ? value >> count : value >>> count;
    }
    return shift == Op.SHR ? (int) value >> count : (int) value >>> count;
  }

  private static long cut(Type type, long value) {
    return type.isWide() ? value : (int) value;
  }

  private static void run(Plan plan, MemorySegment memory) throws Exception {
    RowAccess.Cursors cursors =
        new Handles.Cursors(
            MethodHandles.identity(Object.class)
                .asType(methodType(MemorySegment.class, Object.class)),
            MethodHandles.empty(methodType(void.class, Object.class, int.class)));
    RowAccess rows = new RowAccess(cursors, VALUES, Set.of(), MethodHandles.lookup());
    assertThat(new LaneLoop(plan, rows, (_, _, _, _) -> {}, false).run(null, memory, 0, ROWS))
        .isZero();
  }

  private static Column column(int place) {
    long start = (long) place * ROWS * Long.BYTES;
    return new Column(
        new Column.Id("", "Numbers", "at" + place, 0),
        long.class,
        Long.BYTES,
        new Handles.Start(
            MethodHandles.dropArguments(
                MethodHandles.constant(long.class, start), 0, Object[].class, Object.class)));
  }
}
