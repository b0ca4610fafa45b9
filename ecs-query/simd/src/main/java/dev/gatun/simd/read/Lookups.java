package dev.gatun.simd.read;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.gatun.simd.fetch.LookupReads;
import dev.gatun.simd.fetch.LookupReads.Group;
import dev.gatun.simd.flow.Batch;
import dev.gatun.simd.flow.Batch.Role;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.read.Conditions.Condition;
import dev.gatun.simd.read.Value.Primitive;
import dev.gatun.simd.read.Value.Viewed;
import dev.gatun.simd.source.Leaf;
import dev.gatun.simd.source.LookupView;
import dev.gatun.simd.source.LookupView.Cell;
import dev.gatun.simd.source.RowView;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The methods of views that show other entities. A move finds a block's addresses, which the state
 * then holds for the lookup, and a getter reads at them. The real object is not moved, since no row
 * may use what an earlier one found.
 */
final class Lookups {
  private static final List<String> BY_ENTITY =
      List.of("has", "moveTo", "tryMoveTo", "get", "view");

  /** Where the values of a cell are among the results of a group. */
  private record GroupResult(Group group, int result) {}

  private final ReadContext context;
  private final Graph graph;
  private final Map<Integer, Batch> searches = new HashMap<>();
  private final Map<Integer, Map<Cell, GroupResult>> places = new HashMap<>();

  Lookups(ReadContext context) {
    this.context = context;
    graph = context.graph;
  }

  /** Returns whether a call is {@code get(long)}, which copies what {@link #viewOf} shows. */
  static boolean isCopy(Viewed viewed, String name, MethodType type) {
    return viewed.view().leaves().get(name) instanceof Leaf.Lookup
        && name.equals("get")
        && takesEntity(type);
  }

  /** Returns the value of a parameter. */
  Viewed argument(LookupView view) {
    Map<String, Leaf> leaves = new HashMap<>();
    Stream.concat(BY_ENTITY.stream(), view.cells().keySet().stream())
        .forEach(name -> leaves.put(name, new Leaf.Lookup(view)));
    return new Viewed(
        graph.argument(view.index()), new RowView(view.type(), leaves, Map.of(), false));
  }

  /** Returns a view that stays at an entity. Its node is the address. */
  Viewed viewOf(State state, Viewed lookup, Value entity) {
    LookupView view = ((Leaf.Lookup) requireNonNull(lookup.view().leaves().get("view"))).view();
    refuseWriter(view, "get");
    Node address = find(view, entity);
    context.require(state.when, isSomewhere(address));
    Class<?> type = view.type().getSuperclass();
    return new Viewed(address, new RowView(type, lookup.view().leaves(), Map.of(), false));
  }

  /** Performs a call and returns true, unless the method is ordinary code. */
  boolean call(
      State state,
      Viewed viewed,
      LookupView view,
      String name,
      MethodType type,
      List<Value> arguments) {
    refuseWriter(view, name);
    if (!takesEntity(type)) {
      return read(state, viewed, view, name, type, arguments);
    }
    switch (name) {
      case "has" -> state.push(graph.flag(isSomewhere(find(view, arguments.getFirst()))));
      case "view" -> state.push(viewOf(state, viewed, arguments.getFirst()));
      case "moveTo" -> context.require(state.when, move(state, viewed, view, arguments.getFirst()));
      case "tryMoveTo" -> state.push(graph.flag(move(state, viewed, view, arguments.getFirst())));
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Refuses a lookup that writes, although only code that was not read may call it. */
  void refuseWriters(String place) {
    for (LookupView view : context.method.lookups()) {
      if (view.writes()) {
        throw new Refusal("takes a %s (%s)".formatted(writer(view, ""), place), Remedy.EDGES);
      }
    }
  }

  /** Scalar rows could write what lanes have read, so no row of such a method runs on lanes. */
  private void refuseWriter(LookupView view, String method) {
    if (view.writes()) {
      throw context.refusal("calls " + writer(view, "." + method), Remedy.EDGES);
    }
  }

  private static String writer(LookupView view, String member) {
    String type = view.type().getName().replaceFirst(".*\\.", "").replace('$', '.');
    return "%s%s, and so can write the %s of other entities"
        .formatted(type, member, view.component());
  }

  private static boolean takesEntity(MethodType type) {
    return type.parameterList().equals(List.of(long.class));
  }

  private Node move(State state, Viewed lookup, LookupView view, Value entity) {
    Node address = find(view, entity);
    state.heap.put(new State.Address(lookup.node()), new Primitive(address));
    state.heap.put(new State.Counter(lookup.node()), new Primitive(graph.constant(1)));
    return isSomewhere(address);
  }

  private Node find(LookupView view, Value entity) {
    Batch search = searches.computeIfAbsent(view.index(), _ -> search(view));
    return graph.result(graph.batch(search, List.of(locator(view), node(entity))), 2);
  }

  private static Batch search(LookupView view) {
    MethodType type = methodType(void.class, int.class, Object.class, long[].class, long[].class);
    return new Batch(
        MethodHandles.permuteArguments(view.engine().findOnLanes(), type, 1, 2, 0, 3),
        List.of(
            new Batch.Parameter(Role.UNIFORM, Type.REF),
            new Batch.Parameter(Role.OPERAND, Type.LONG),
            new Batch.Parameter(Role.RESULT, Type.LONG)),
        null);
  }

  private boolean read(
      State state,
      Viewed viewed,
      LookupView view,
      String name,
      MethodType type,
      List<Value> arguments) {
    Cell cell = view.cells().get(name);
    Class<?> declared = type.returnType();
    if (cell == null
        || arguments.size() != (cell.length() > 1 ? 1 : 0)
        || !(declared.isPrimitive() || declared.isEnum())) {
      return false;
    }
    if (view.seesWrites()) {
      throw new SideExit(
          "calls %s.%s, and so sees what earlier rows wrote to %s"
              .formatted(viewed.view().type().getSimpleName(), name, view.component()),
          Remedy.PREVIOUS);
    }
    Node address = address(state, viewed);
    Node index = arguments.isEmpty() ? graph.constant(0) : node(arguments.getFirst());
    new Elements(context).requireInside(state, index, graph.constant(cell.length()));
    Node bits =
        index.isConstant() && cell.size() >= Integer.BYTES
            ? readInGroup(view, cell.element((int) index.longValue()), address)
            : readAlone(view, cell, address, index);
    Type stored = Type.of(cell.carrier());
    Accessors accessors = new Accessors(context);
    if (declared.isEnum()) {
      context.require(state.when, accessors.isOrdinal(bits, declared));
    }
    state.push(accessors.decode(stored.isFloating() ? graph.bits(bits, stored) : bits, declared));
    return true;
  }

  /** Returns where a view is, and leaves to scalar code the rows for which that is not known. */
  private Node address(State state, Viewed viewed) {
    if (viewed.node().type() == Type.LONG) {
      return viewed.node();
    }
    Conditions conditions = context.conditions;
    Condition moved = conditions.of(graph.isNonZero(held(state, new State.Counter(viewed.node()))));
    SideExit unmoved = new SideExit("reads a lookup that it has not moved", Remedy.MOVE_FIRST);
    if (conditions.and(state.when, moved).isNever()) {
      throw unmoved;
    }
    context.fault(conditions.and(state.when, conditions.not(moved)), unmoved);
    Node address = held(state, new State.Address(viewed.node()));
    context.require(state.when, isSomewhere(address));
    return address;
  }

  private Node readInGroup(LookupView view, Cell cell, Node address) {
    GroupResult place =
        requireNonNull(places.computeIfAbsent(view.index(), _ -> group(view)).get(cell));
    String reader = cell.size() == Long.BYTES ? "longs" : "ints";
    return fetch(view, reader, graph.reference(place.group()), address).get(place.result());
  }

  private Node readAlone(LookupView view, Cell cell, Node address, Node index) {
    Node columns = graph.constant(view.columns());
    return fetch(view, "element", columns, graph.reference(cell), address, index)
        .get(cell.size() == Long.BYTES ? 1 : 0);
  }

  /** Calls a method of {@link LookupReads}, all of which first take the lookup's memory. */
  private List<Node> fetch(LookupView view, String reader, Node... rest) {
    LookupView.Engine engine = view.engine();
    Stream<Node> memory =
        Stream.of(engine.words(), engine.begin(), engine.starts())
            .map(question -> context.scalars.apply(question, locator(view)));
    return new Batches(context)
        .call(
            ScalarReads.named(LookupReads.class, reader),
            Stream.concat(memory, Stream.of(rest)).toList());
  }

  /** Puts neighbours of one width together. Those that the method does not use cost nothing. */
  private static Map<Cell, GroupResult> group(LookupView view) {
    Map<Cell, GroupResult> places = new HashMap<>();
    for (int size : new int[] {Integer.BYTES, Long.BYTES}) {
      List<Cell> cells =
          view.cells().values().stream()
              .filter(cell -> cell.size() == size)
              .flatMap(cell -> IntStream.range(0, cell.length()).mapToObj(cell::element))
              .sorted(Comparator.comparingInt(Cell::column).thenComparingInt(Cell::offset))
              .toList();
      for (int first = 0; first < cells.size(); first += LookupReads.TOGETHER) {
        List<Cell> together =
            cells.subList(first, Math.min(cells.size(), first + LookupReads.TOGETHER));
        Group group = Group.of(view.columns(), together);
        for (int i = 0; i < together.size(); i++) {
          boolean last = i == together.size() - 1;
          places.put(together.get(i), new GroupResult(group, last ? LookupReads.TOGETHER - 1 : i));
        }
      }
    }
    return places;
  }

  private Node locator(LookupView view) {
    return context.scalars.apply(view.locator(), graph.argument(view.index()));
  }

  private Node isSomewhere(Node address) {
    return graph.not(graph.compare(Op.LT, address, graph.constant(0L)));
  }

  private Node held(State state, Object key) {
    return node(requireNonNull(context.heapValue(state, key)));
  }

  private static Node node(Value value) {
    return ((Primitive) value).node();
  }
}
