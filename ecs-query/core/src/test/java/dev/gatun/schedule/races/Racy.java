package dev.gatun.schedule.races;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.query.Query;
import dev.gatun.schedule.races.Things.Atlas;
import dev.gatun.schedule.races.Things.Box;
import dev.gatun.schedule.races.Things.Hammer;
import dev.gatun.schedule.races.Things.Ledger;
import dev.gatun.schedule.races.Things.Point;
import dev.gatun.schedule.races.Things.Season;
import dev.gatun.schedule.races.Things.Tool;
import dev.gatun.system.Each;
import dev.gatun.system.EachChunk;
import dev.gatun.system.Parallel;
import dev.gatun.system.ReadOnly;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Systems whose rows race, each in another way. */
final class Racy {
  /** The thing that a system writes, as the plan names it. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Writes {
    String value();
  }

  private static final String TOTAL = "the static field Racy.total";
  private static final String COUNTS = "the static field Racy.BINS";
  private static final String LEDGER = "the resource Ledger";

  static int total;
  static final int[] BINS = new int[4];
  static final int[][] ROWS = new int[4][4];
  static final Point POINT = new Point();
  static final List<Integer> SEEN = new ArrayList<>();
  static final StringBuilder TEXT = new StringBuilder();
  static final Random DICE = new Random(1);
  static final BitSet MARKS = new BitSet();
  static final ByteBuffer BYTES = ByteBuffer.allocate(8);
  static final MemorySegment MEMORY = MemorySegment.ofArray(new int[4]);
  static final StringTokenizer WORDS = new StringTokenizer("a b");
  static final Tool TOOL = new Hammer();
  static final IntConsumer RAISE = amount -> total += amount;
  static final Map<Integer, int[]> TALLIES = new ConcurrentHashMap<>();
  static final AtomicReference<Point> LATEST = new AtomicReference<>(new Point());

  record Hook(LongConsumer action) {}

  private Racy() {}

  static Hook newHook() {
    return new Hook(_ -> total++);
  }

  static Atlas newAtlas() {
    return new Survey();
  }

  @Each
  @Writes("the resource Atlas")
  static void callsAnOverrideThatItsClassCreates(LoadRef load, Atlas atlas) {
    atlas.consult();
  }

  @Each
  @Writes("the static field Racy.SEEN")
  static void collectsIntoAList(LoadRef load) {
    var _ = Stream.of(load.value()).collect(Collectors.toCollection(() -> SEEN));
  }

  @Each
  @Writes(LEDGER)
  static void collectsIntoAMap(LoadRef load, Ledger ledger) {
    var _ =
        Stream.of(new Point())
            .collect(Collectors.toMap(p -> p.x, p -> p, (first, _) -> first, ledger::byKey));
  }

  @Each
  @Writes("the static field Racy.WORDS")
  static void takesAToken(LoadMut load) {
    load.value(WORDS.nextToken().length());
  }

  @Each
  @Writes(TOTAL)
  static void callsALambdaOfItsClass(LoadRef load, Hook hook) {
    hook.action().accept(load.value());
  }

  @Each
  @Writes(TOTAL)
  static void assigns(LoadRef load) {
    total += load.value();
  }

  @Each(simd = Each.Simd.NEVER)
  @Writes(TOTAL)
  static void assignsInRecursion(LoadRef load) {
    ping(load.value());
  }

  static void ping(int depth) {
    if (depth > 0) {
      pong(depth - 1);
    }
  }

  static void pong(int depth) {
    ping(depth);
    total++;
  }

  @Each
  @Writes(TOTAL)
  static void assignsInAHandler(LoadMut load) {
    try {
      load.value(1 / load.value());
    } catch (ArithmeticException e) {
      total++;
    }
  }

  @EachChunk
  @Writes(TOTAL)
  static void assignsForAChunk(LoadColumns loads) {
    total++;
  }

  @Each
  @Writes(TOTAL)
  static void assignsInAStream(LoadRef load) {
    IntStream.range(0, load.value()).forEach(Racy::pong);
  }

  @Each
  @Writes(TOTAL)
  static void assignsInAStoredLambda(LoadRef load) {
    RAISE.accept(load.value());
  }

  @Each
  @Writes(TOTAL)
  static void assignsInAParallelLoop(LoadRef load, Parallel parallel) {
    parallel.forEach(4, 1, (from, _) -> total = from);
  }

  @Each
  @Writes(TOTAL)
  static void assignsInAConstructor(LoadRef load) {
    Supplier<Numbered> maker = Numbered::new;
    var _ = maker.get();
  }

  @Each
  @Writes(COUNTS)
  static void callsAComposedFunction(LoadRef load) {
    Consumer<int[]> ignore = _ -> {};
    ignore.andThen(bins -> bins[0]++).accept(BINS);
  }

  static final class Numbered {
    final int number = total++;
  }

  @Each
  @Writes(COUNTS)
  static void fillsAnArray(LoadRef load) {
    int[] chosen = load.value() > 0 ? new int[4] : BINS;
    chosen[0]++;
  }

  @Each
  @Writes(COUNTS)
  static void copiesIntoAnArray(LoadRef load) {
    System.arraycopy(new int[4], 0, Objects.requireNonNull(BINS), 0, 4);
  }

  @Each
  @Writes(COUNTS)
  static void sortsAnArray(LoadRef load) {
    Arrays.sort(BINS);
  }

  @Each
  @Writes(COUNTS)
  static void writesThroughASegment(LoadRef load) {
    MemorySegment.ofArray(BINS).asSlice(4).set(JAVA_INT, 0, 1);
  }

  @Each
  @Writes("the static field Racy.ROWS")
  static void writesThroughAShallowCopy(LoadRef load) {
    ROWS.clone()[0][0]++;
  }

  @Each
  @Writes("the static field Racy.POINT")
  static void usesAScratchObject(LoadMut load) {
    load.value(new Point().addInto(new Point(), POINT).x);
  }

  @Each
  @Writes("the static field Racy.POINT")
  static void writesThroughAFreshObject(LoadRef load) {
    Box box = new Box();
    for (int i = 0; i < 2; i++) {
      box.content.x++;
      box.content = POINT;
    }
  }

  @Each
  @Writes("the static field Racy.SEEN")
  static void addsToAList(LoadRef load) {
    IntStream.range(0, load.value()).forEach(SEEN::add);
  }

  @Each
  @Writes("the static field Racy.SEEN")
  static void removesThroughAnIterator(LoadRef load) {
    var numbers = SEEN.subList(0, 1).iterator();
    var _ = numbers.next();
    numbers.remove();
  }

  @Each
  @Writes("the static field Racy.TEXT")
  static void buildsText(LoadRef load) {
    TEXT.append(load.value());
  }

  @Each
  @Writes("the static field Racy.DICE")
  static void draws(LoadMut load) {
    load.value(DICE.nextInt());
  }

  @Each
  @Writes("the static field Racy.DICE")
  static void shuffles(LoadMut load) {
    List<Integer> copy = new ArrayList<>(SEEN);
    Collections.shuffle(copy, DICE);
    load.value(copy.getFirst());
  }

  @Each
  @Writes("the static field Racy.MARKS")
  static void marks(LoadRef load) {
    MARKS.set(load.value());
  }

  @Each
  @Writes("the static field Racy.BYTES")
  static void movesABuffer(LoadMut load) {
    load.value(BYTES.get());
  }

  @Each
  @Writes("the static field Racy.MEMORY")
  static void copiesIntoASegment(LoadRef load) {
    MemorySegment.copy(BINS, 0, MEMORY, JAVA_INT, 0, 4);
  }

  @Each
  @Writes("the static field Racy.TOOL")
  static void callsAnInterface(LoadRef load) {
    TOOL.use();
  }

  @Each
  @Writes("the static field Racy.TALLIES")
  static void writesWhatAConcurrentMapHolds(LoadRef load) {
    TALLIES.computeIfAbsent(load.value(), _ -> new int[1])[0]++;
  }

  @Each
  @Writes("the static field Racy.LATEST")
  static void writesWhatAnAtomicHolds(LoadRef load) {
    LATEST.get().x++;
  }

  @Each
  @Writes("the constants of Season")
  static void writesAnEnumConstant(LoadRef load) {
    (load.value() > 0 ? Season.WET : Season.DRY).days++;
  }

  @Each
  @Writes("the resource Season")
  static void writesAnEnumResource(LoadRef load, Season season) {
    season.days++;
  }

  @Each
  @Writes(LEDGER)
  static void callsARecordsMethod(LoadRef load, Ledger ledger) {
    ledger.raise(load.value());
  }

  @Each
  @Writes(LEDGER)
  static void writesAnOptionalResource(LoadRef load, Optional<Ledger> ledger) {
    ledger.map(Ledger::counts).ifPresent(counts -> counts[0]++);
  }

  @Each
  @Writes(LEDGER)
  static void writesTheElementsOfACopy(LoadRef load, Ledger ledger) {
    for (Point point : new ArrayList<>(ledger.points())) {
      point.x++;
    }
  }

  @Each
  @Writes(LEDGER)
  static void writesTheValuesOfAMap(LoadRef load, Ledger ledger) {
    for (Map.Entry<Integer, Point> entry : ledger.byKey().entrySet()) {
      entry.getValue().x++;
    }
  }

  @Each
  @Writes(LEDGER)
  static void foldsIntoTheFirstElement(LoadRef load, Ledger ledger) {
    var _ = ledger.points().stream().reduce(Point::add);
  }

  @Each
  @Writes(LEDGER)
  static void callsANestedImplementation(LoadRef load, Ledger ledger) {
    ledger.tool().use();
  }

  @Each
  @Writes("the resource Atlas")
  static void writesAReadOnlyType(LoadRef load, Atlas atlas) {
    atlas.origin.x++;
  }

  @Each
  @Writes("the resource Point")
  static void writesAReadOnlyParameter(LoadRef load, @ReadOnly Point point) {
    var _ = point.add(point);
  }

  @Each
  @Writes("the heap component Cargo")
  static void writesThroughARef(CargoRef cargo) {
    cargo.get().crates.add(1);
  }

  @Each
  @Writes("the heap component Cargo")
  static void writesThroughAQuery(LoadRef load, Query<CargoRef> holds) {
    holds.forEach(cargo -> cargo.get().crates.clear());
  }
}
