package dev.gatun.schedule.races;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.command.Commands;
import dev.gatun.schedule.races.Things.Box;
import dev.gatun.schedule.races.Things.Ledger;
import dev.gatun.schedule.races.Things.Load;
import dev.gatun.schedule.races.Things.Point;
import dev.gatun.schedule.races.Things.Season;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Systems that come close to shared state, and write none. */
final class Harmless {
  static int setting;
  static final int[] TABLE = {3, 1, 2};
  static final Point ORIGIN = new Point();
  static final Load HEAVY = new Load(9);
  static final AtomicLong ATOMIC = new AtomicLong();
  static final AtomicIntegerArray ATOMICS = new AtomicIntegerArray(4);
  static final Map<Integer, LongAdder> ADDERS = new ConcurrentHashMap<>();
  static final List<Integer> GUARDED = Collections.synchronizedList(new ArrayList<>());
  static final Set<Thread> THREADS = Collections.newSetFromMap(new ConcurrentHashMap<>());
  static final ThreadLocal<Point> OWN = ThreadLocal.withInitial(Point::new);
  static final System.Logger LOG = System.getLogger("harmless");
  static final Comparator<Point> BY_X = Comparator.comparingInt(point -> point.x);
  static final Pattern DIGITS = Pattern.compile("\\d+");
  static final BigInteger HUGE = BigInteger.TEN.pow(30);
  static final ByteBuffer BYTES = ByteBuffer.allocate(8);
  static final MemorySegment MEMORY = MemorySegment.ofArray(new int[4]);

  private Harmless() {}

  @Each
  static void reads(LoadMut load, Ledger ledger, CargoRef cargo) {
    load.value(setting + TABLE[load.value()] + ledger.counts()[0] + cargo.get().crates.size());
  }

  @Each
  static void countsAtomically(LoadRef load) {
    ATOMIC.incrementAndGet();
    ATOMICS.set(0, 1);
    ADDERS.computeIfAbsent(load.value(), _ -> new LongAdder()).increment();
    GUARDED.add(load.value());
    THREADS.add(Thread.currentThread());
  }

  @Each
  static void collectsIntoItsOwnCollections(LoadRef load, Ledger ledger) {
    ledger.points().stream().collect(Collectors.toCollection(ArrayList::new)).clear();
    ledger.points().stream()
        .collect(Collectors.groupingBy(point -> point.x, TreeMap::new, Collectors.toList()))
        .clear();
  }

  @Each
  static void logs(LoadRef load, Ledger ledger) {
    LOG.log(System.Logger.Level.DEBUG, "{0}", ledger);
    System.out.append("load ").println(load.value());
    IO.println(String.valueOf(ledger.points()) + ORIGIN.x);
  }

  @Each
  static void usesWhatItsThreadOwns(LoadRef load) {
    OWN.get().x = ThreadLocalRandom.current().nextInt();
  }

  @Each
  static void givesOneHelperBothKindsOfObject(LoadMut load) {
    int shared = same(ORIGIN).x;
    load.value(same(new Point()).add(ORIGIN).x + ORIGIN.addInto(ORIGIN, new Point()).x + shared);
  }

  static Point same(Point point) {
    return point;
  }

  @Each
  static void reusesAVariable(LoadMut load) {
    Point point = ORIGIN;
    point = new Point(point);
    load.value(++point.x);
  }

  @Each
  static void keepsTwoBoxesApart(LoadMut load) {
    Box shared = newBox();
    shared.content = ORIGIN;
    newBox().content.x = shared.content.x;
  }

  static Box newBox() {
    return new Box();
  }

  @Each
  static void sortsCopies(LoadMut load, Ledger ledger) {
    int[] numbers = TABLE.clone();
    Arrays.sort(numbers);
    System.arraycopy(TABLE, 0, Arrays.copyOf(ledger.counts(), 3), 0, 3);
    List<Point> points = new ArrayList<>(ledger.points());
    points.sort(BY_X);
    points.remove(ORIGIN);
    load.value(numbers[0] + points.getFirst().x);
  }

  @Each
  static void iterates(LoadMut load, Ledger ledger) {
    for (Point point : ledger.points()) {
      load.value(point.x);
    }
    for (var entry : ledger.byKey().entrySet()) {
      load.value(entry.getValue().x);
    }
  }

  @Each
  static void streams(LoadMut load, Ledger ledger) {
    ledger.points().stream().map(Point::new).forEach(copy -> copy.x++);
    List<Point> all = ledger.points().stream().collect(Collectors.toCollection(ArrayList::new));
    all.add(ORIGIN);
    all.addAll(ledger.points().stream().collect(ArrayList::new, List::add, List::addAll));
    load.value(all.stream().reduce(new Point(), Point::add).x);
  }

  @Each
  static void keysAMapBySharedObjects(LoadMut load) {
    Map<Point, Point> offsets = new HashMap<>();
    load.value(offsets.computeIfAbsent(ORIGIN, key -> new Point(key)).x++);
  }

  @Each
  static void usesImmutableObjects(LoadMut load) {
    StringBuilder text = new StringBuilder().append(HUGE.add(HUGE)).append(ORIGIN.x);
    load.value(DIGITS.matcher(text.reverse()).find() ? 1 : 0);
  }

  @Each
  static void readsMemory(LoadMut load) {
    int[] copy = new int[4];
    MemorySegment.copy(MEMORY, JAVA_INT, 0, copy, 0, 4);
    load.value(BYTES.getInt(0) + BYTES.duplicate().position(4).getInt() + copy[0]);
  }

  @Each
  static void switchesOnAnEnum(LoadMut load, Season season) {
    load.value(
        switch (season) {
          case DRY -> season.days;
          case WET -> 0;
        });
  }

  @Each
  static void usesTheEngine(LoadMut load, Commands commands, EntityRandom random) {
    commands.spawn(HEAVY);
    load.value(random.nextInt(4));
  }
}
