package dev.gatun.simd.fake;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.Leaf;
import dev.gatun.simd.source.RowAccess;
import dev.gatun.simd.source.RowLoop;
import dev.gatun.simd.source.RowMethod;
import dev.gatun.simd.source.RowView;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Does the engine's part for a method whose parameters are fakes, and resources made afresh. */
public final class FakeSystem {
  private static final Lookup LOOKUP = MethodHandles.lookup();

  /** A resource whose state after a run counts among the notes. */
  public interface Checked {
    String state();
  }

  /** All that a run leaves behind. */
  public record Outcome(Chunk chunk, List<String> notes, List<String> totals, Throwable thrown) {
    public void assertEquals(Outcome expected, String description) {
      if (!chunk.hasSameBytes(expected.chunk)) {
        for (String column : Chunk.COLUMNS) {
          assertThat(chunk.show(column))
              .as("column %s of %s", column, description)
              .isEqualTo(expected.chunk.show(column));
        }
      }
      assertThat(notes).as(description).isEqualTo(expected.notes);
      assertThat(totals).as(description).isEqualTo(expected.totals);
      assertThat(thrown == null ? null : thrown.getClass())
          .as("%s threw %s", description, thrown)
          .isEqualTo(expected.thrown == null ? null : expected.thrown.getClass());
    }
  }

  private final Method method;
  private final RowMethod source;

  public FakeSystem(Lookup lookup, Class<?> owner, String name) {
    method =
        Arrays.stream(owner.getDeclaredMethods())
            .filter(candidate -> candidate.getName().equals(name))
            .findFirst()
            .orElseThrow();
    method.setAccessible(true);
    List<Argument> arguments = new ArrayList<>();
    if (!Modifier.isStatic(method.getModifiers())) {
      arguments.add(new Argument.Shared(0));
    }
    for (Class<?> type : method.getParameterTypes()) {
      arguments.add(argument(type, arguments.size()));
    }
    RowAccess rows =
        new RowAccess(
            new Handles.Cursors(
                chunkMethod("memory", MemorySegment.class),
                chunkMethod("moveTo", void.class, int.class)),
            column("entity"),
            Set.of(Chunk.class),
            LOOKUP);
    source =
        new RowMethod(
            lookup,
            owner,
            name,
            methodType(method.getReturnType(), method.getParameterTypes()),
            arguments,
            rows);
  }

  public RowMethod source() {
    return source;
  }

  /** Returns the loop that calls the method itself. */
  public RowLoop reference() {
    return (arguments, cursor, from, to) -> {
      Chunk chunk = (Chunk) cursor;
      for (int row = from; row < to; row++) {
        chunk.moveTo(row);
        long entity = chunk.memory.get(JAVA_LONG, chunk.at("entity"));
        Object[] values =
            Arrays.stream(arguments)
                .skip(source.hasReceiver() ? 1 : 0)
                .map(value -> value == null ? entity : value)
                .toArray();
        try {
          method.invoke(source.hasReceiver() ? arguments[0] : null, values);
        } catch (InvocationTargetException e) {
          throw (Exception) e.getCause();
        }
      }
    };
  }

  /** Runs a loop over a range of a new chunk, which has a few more rows. */
  public Outcome run(RowLoop loop, long seed, int from, int to) {
    Outcome outcome =
        new Outcome(new Chunk(to + 3, seed), new ArrayList<>(), new ArrayList<>(), null);
    Object[] arguments = source.argumentTypes().stream().map(t -> value(t, outcome)).toArray();
    try {
      loop.run(arguments, outcome.chunk(), from, to);
      return outcome;
    } catch (Exception e) {
      return new Outcome(outcome.chunk(), outcome.notes(), outcome.totals(), e);
    } finally {
      for (Object argument : arguments) {
        if (argument instanceof Checked resource) {
          outcome.notes().add(resource.state());
        }
      }
    }
  }

  private static Object value(Class<?> type, Outcome outcome) {
    Chunk chunk = outcome.chunk();
    return switch (type.getSimpleName()) {
      case "long" -> null;
      case "Cell" -> new Cell(chunk);
      case "Dice" -> new Dice(chunk, 42);
      case "Journal" -> new Journal(chunk, outcome.notes());
      case "Total" -> new Journal.Total(chunk, outcome.totals());
      default -> {
        try {
          Constructor<?> constructor = type.getDeclaredConstructor();
          constructor.setAccessible(true);
          yield constructor.newInstance();
        } catch (ReflectiveOperationException e) {
          throw new LinkageError(type.getName(), e);
        }
      }
    };
  }

  private static Argument argument(Class<?> type, int index) {
    Map<String, Leaf> dice = Map.of("entity", new Leaf.Entity(), "nextDraw", new Leaf.Counter());
    return switch (type.getSimpleName()) {
      case "long" -> new Argument.Entity();
      case "Cell" -> new Argument.PerRow(index, new RowView(type, cellLeaves(), Map.of(), false));
      case "Dice" -> new Argument.PerRow(index, new RowView(type, dice, Map.of(), true));
      case "Journal" -> new Argument.Opaque(index);
      case "Total" -> new Argument.Sink(index);
      default -> new Argument.Shared(index);
    };
  }

  private static Map<String, Leaf> cellLeaves() {
    Map<String, Leaf> leaves = new HashMap<>();
    Chunk.COLUMNS.forEach(n -> leaves.put(n, new Leaf.Field(List.of(column(n)), false, null)));
    leaves.put("w", new Leaf.Field(List.of(column("w0"), column("w1"), column("w2")), true, null));
    MethodHandle now =
        MethodHandles.dropArguments(
            MethodHandles.constant(long.class, Chunk.STAMP), 0, Object[].class, Object.class);
    Leaf.Stamp stamp = new Leaf.Stamp(column("stamp"), now);
    leaves.put("tracked", new Leaf.Field(List.of(column("tracked")), false, stamp));
    return leaves;
  }

  private static Column column(String name) {
    MethodHandle start =
        MethodHandles.insertArguments(chunkMethod("start", long.class, String.class), 1, name);
    MethodHandle offset = MethodHandles.dropArguments(start, 0, Object[].class);
    return new Column(
        new Column.Id("", "Cell", name, 0),
        Chunk.carrier(name),
        Chunk.stride(name),
        new Handles.Start(offset));
  }

  private static MethodHandle chunkMethod(String name, Class<?> result, Class<?>... parameters) {
    try {
      MethodHandle handle = LOOKUP.findVirtual(Chunk.class, name, methodType(result, parameters));
      return handle.asType(handle.type().changeParameterType(0, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
