package dev.gatun.simd;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.fake.Handles;
import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.plan.Planner;
import dev.gatun.simd.plan.Target;
import dev.gatun.simd.run.LaneLoop;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.RowAccess;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Moves values between the fields of random structs, and compares every byte with a model. */
class InterleavedRowsTest {
  private static final int FIRST = 3;
  private static final int ROWS = 48;
  private static final Column.Id STRUCT = new Column.Id("", "Struct", "", 0);
  private static final List<Class<?>> CARRIERS =
      List.of(
          byte.class, short.class, char.class, int.class, float.class, long.class, double.class);

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void lanesChangeTheWrittenFieldsAndNoOtherByte(int seed) throws Exception {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    List<Column> fields = struct(random);
    Map<Column, Column> sources = new LinkedHashMap<>();
    for (Column field : fields) {
      if (sources.isEmpty() || random.nextBoolean()) {
        sources.put(field, fields.get(random.nextInt(fields.size())));
      }
    }
    byte[] before = new byte[(FIRST + ROWS + 1) * fields.getFirst().stride()];
    for (int i = 0; i < before.length; i++) {
      before[i] = (byte) (random.nextInt() & ~0x40); // No value is a NaN.
    }
    for (Target target : Paths.TARGETS) {
      try (Arena arena = Arena.ofShared()) {
        MemorySegment memory = arena.allocateFrom(JAVA_BYTE, before);
        assertThat(lanes(sources, target).run(new Object[0], memory, FIRST, FIRST + ROWS)).isZero();
        assertThat(memory.toArray(JAVA_BYTE)).as("%s", target).isEqualTo(model(sources, before));
      }
    }
  }

  /** Lays fields out as C does. Half of the structs have fields of one type. */
  private static List<Column> struct(Random random) {
    boolean mixed = random.nextBoolean();
    Class<?> carrier = CARRIERS.get(random.nextInt(CARRIERS.size()));
    List<Column> fields = new ArrayList<>();
    int end = 0;
    for (int count = random.nextInt(2, 9); count > 0; count--) {
      carrier = mixed ? CARRIERS.get(random.nextInt(CARRIERS.size())) : carrier;
      int size = field(carrier, 0, 0).size();
      fields.add(field(carrier, Math.ceilDiv(end, size) * size, 0));
      end = fields.getLast().place().offset() + size;
    }
    int alignment = fields.stream().mapToInt(Column::size).max().orElseThrow();
    int stride = Math.ceilDiv(end, alignment) * alignment;
    return fields.stream().map(f -> field(f.carrier(), f.place().offset(), stride)).toList();
  }

  private static Column field(Class<?> carrier, int offset, int stride) {
    MethodHandle start =
        MethodHandles.dropArguments(
            MethodHandles.constant(long.class, (long) offset), 0, Object[].class, Object.class);
    Column.Id id = new Column.Id("", "Struct", "at" + offset, 0);
    return new Column(
        id, carrier, stride, new Handles.Start(start), new Column.Place(STRUCT, offset));
  }

  /** Gives each written field the bits of its source plus one, extended or cut to fit. */
  private static LaneLoop lanes(Map<Column, Column> sources, Target target) {
    Graph graph = new Graph();
    Map<Column, Node> stores = new LinkedHashMap<>();
    sources.forEach((field, source) -> {
      Node value = graph.load(source);
      value = value.type().isFloating() ? graph.bits(value, integer(source)) : value;
      value = graph.convert(value, integer(field));
      value = graph.binary(Op.ADD, value, graph.constant(integer(field), 1));
      Type type = Type.of(field.carrier());
      stores.put(field, type.isFloating() ? graph.bits(value, type) : value);
    });
    Dataflow flow =
        new Dataflow(
            stores,
            List.of(),
            Dataflow.ArrayWrites.NONE,
            graph.bool(false),
            graph.bool(false),
            Map.of(),
            List.of());
    RowAccess rows =
        new RowAccess(
            new Handles.Cursors(
                MethodHandles.identity(Object.class)
                    .asType(methodType(MemorySegment.class, Object.class)),
                MethodHandles.empty(methodType(void.class, Object.class, int.class))),
            field(long.class, 0, Long.BYTES),
            Set.of(),
            MethodHandles.lookup());
    return new LaneLoop(
        Planner.plan(flow, target, Planner.STAGE_SIZE),
        rows,
        (_, _, _, _) -> {
          throw new AssertionError("A row was left to scalar code.");
        },
        false);
  }

  private static Type integer(Column field) {
    return field.size() == Long.BYTES ? Type.LONG : Type.INT;
  }

  private static byte[] model(Map<Column, Column> sources, byte[] before) {
    ByteBuffer from = ByteBuffer.wrap(before).order(ByteOrder.nativeOrder());
    ByteBuffer to = ByteBuffer.wrap(before.clone()).order(ByteOrder.nativeOrder());
    for (int row = FIRST; row < FIRST + ROWS; row++) {
      for (Map.Entry<Column, Column> move : sources.entrySet()) {
        Column field = move.getKey();
        long value = read(from, move.getValue(), row) + 1;
        int at = row * field.stride() + field.place().offset();
        switch (field.size()) {
          case Byte.BYTES -> to.put(at, (byte) value);
          case Short.BYTES -> to.putShort(at, (short) value);
          case Integer.BYTES -> to.putInt(at, (int) value);
          default -> to.putLong(at, value);
        }
      }
    }
    return to.array();
  }

  private static long read(ByteBuffer bytes, Column field, int row) {
    int at = row * field.stride() + field.place().offset();
    return switch (field.size()) {
      case Byte.BYTES -> bytes.get(at);
      case Short.BYTES -> field.carrier() == char.class ? bytes.getChar(at) : bytes.getShort(at);
      case Integer.BYTES -> bytes.getInt(at);
      default -> bytes.getLong(at);
    };
  }
}
