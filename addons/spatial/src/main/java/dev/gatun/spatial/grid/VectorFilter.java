package dev.gatun.spatial.grid;

import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LT;

import dev.gatun.memory.bits.Segments;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Tests entries against spheres a vector of floats at a time, and lists those that pass. An entry
 * so near the radius that rounding could matter is left in doubt, for the exact test.
 *
 * <p>The runs of many searches are queued, cut into vectors, tested, and then listed. So the loops
 * are long and have no branch to guess, and their cache misses overlap. Only lanes load this class,
 * so the Vector API is there, and they wait until its rehearsal is compiled.
 */
final class VectorFilter {
  static {
    // Declaring this would make the compiler warn everyone who uses the module.
    ModuleLayer.boot()
        .findModule("jdk.incubator.vector")
        .ifPresent(VectorFilter.class.getModule()::addReads);
  }

  /** The exact test. */
  interface ExactTest {
    boolean passes(int row, int entry);
  }

  private static final int MOST_LANES = 16;
  static final int LANES = Math.clamp(FloatVector.SPECIES_PREFERRED.length(), 4, MOST_LANES);

  private static final VectorShape SHAPE = VectorShape.forBitSize(LANES * Float.SIZE);
  private static final VectorSpecies<Float> FLOATS = VectorSpecies.of(float.class, SHAPE);
  private static final VectorSpecies<Integer> INTS = VectorSpecies.of(int.class, SHAPE);
  private static final ByteOrder ORDER = ByteOrder.nativeOrder();
  private static final int SURE = (1 << LANES) - 1;

  /** The first lane's bit in each half of an {@code int}. */
  private static final int BOTH = 1 << MOST_LANES | 1;

  // A sphere is its centre, three squared radii, and its row.
  private static final int HOLLOW = 3;
  private static final int INNER = 4;
  private static final int OUTER = 5;
  private static final int ROW = 6;
  private static final int SPHERE_FLOATS = 7;

  /** A run is cut into this many vectors at once, whether it has them or not. */
  private static final int CUT = 4;

  private static final VectorSpecies<Integer> CUTS = IntVector.SPECIES_128;
  private static final int[] STEPS = {0, LANES, 2 * LANES, 3 * LANES};

  /** Narrower processors have no instruction that compresses, and their masks are few enough. */
  private static final boolean COMPRESSES = LANES == MOST_LANES;

  /** The places of the set bits of each mask, or only of a full one. */
  private static final int[] PLACES = places();

  // Made-up entries. The memory is shared, as a grid's is, and is never closed.
  private static final long PITCH = 1024;
  private static final MemorySegment ZEROS = Arena.ofShared().allocate(3 * PITCH, 64);
  private static final VectorFilter REHEARSED = new VectorFilter();
  private static final int[] MADE_UP_LIST = new int[4096];

  private float[] spheres = new float[64 * SPHERE_FLOATS];
  private int spheresEnd;

  /** By run: its first entry in the upper half, and its end in the lower. */
  private long[] runs = new long[64];

  /** By run: its sphere, and after the cut how many vectors there are up to its end. */
  private int[] marks = new int[64];

  private int runCount;
  private int entryCount;

  // By vector: its first entry and its sphere.
  private int[] firsts = {};
  private int[] owners = {};

  /**
   * By vector: a bit for each of its entries, twice. The test leaves in the upper half those that
   * may be in the sphere, and in the lower those that surely are. Listing leaves the list's length.
   */
  private int[] bits = {};

  private int[] doubts = {};
  private int vectorCount;

  /** Takes every branch, so that the JIT never has to drop the code for a new one. */
  static void rehearse() {
    VectorFilter filter = REHEARSED;
    for (int runs = 0; runs < 30; runs += 7) {
      filter.clear();
      for (; filter.runCount < runs; filter.runCount++) {
        filter.runs[filter.runCount] = filter.runCount % 10L * LANES / 2;
        filter.marks[filter.runCount] = 0;
        filter.entryCount += (CUT + 1) * LANES;
      }
      filter.cut();
      filter.test(ZEROS, 0, PITCH, runs % 2 == 0);
      filter.list(MADE_UP_LIST, 0);
    }
  }

  /** Returns how many runs are queued. */
  int runs() {
    return runCount;
  }

  /** Returns the length of all runs together. */
  int entries() {
    return entryCount;
  }

  void clear() {
    spheresEnd = 0;
    runCount = 0;
    entryCount = 0;
  }

  /**
   * Starts a row's sphere. What is within the inner squared radius passes, and nothing past the
   * outer. If it is hollow, what lies at its very centre is left in doubt.
   */
  void aim(int row, float x, float y, float z, boolean hollow, float inner, float outer) {
    int at = spheresEnd;
    if (at == spheres.length) {
      spheres = Arrays.copyOf(spheres, 2 * at);
    }
    float[] into = spheres;
    into[at + ROW] = (float) row;
    into[at] = x;
    into[at + 1] = y;
    into[at + 2] = z;
    into[at + HOLLOW] = hollow ? 0 : -1;
    into[at + INNER] = inner;
    into[at + OUTER] = outer;
    spheresEnd = at + SPHERE_FLOATS;
  }

  /** Queues some runs for the last sphere. */
  void add(EntryRuns source, int firstRun, int endRun) {
    int at = reserve(endRun - firstRun);
    int sphere = spheresEnd - SPHERE_FLOATS;
    int length = 0;
    // A counted loop would be too short for what the JIT puts around it.
    for (long run = firstRun; (int) run != endRun; run++, at++) {
      long both = source.packed((int) run);
      runs[at] = both;
      marks[at] = sphere;
      length += (int) both - (int) (both >>> 32);
    }
    entryCount += length;
  }

  /**
   * Queues a box of cells for the last sphere, in the order that {@link EntryRuns} would list it.
   */
  void addBox(CellIndex index, int corner, int width, int depth, int height) {
    MemorySegment starts = index.starts();
    int rowLength = index.buckets.x.cells();
    int toNextLayer = (index.buckets.y.cells() - depth) * rowLength;
    int at = reserve(depth * height);
    int sphere = spheresEnd - SPHERE_FLOATS;
    int length = 0;
    long[] into = runs;
    int[] owner = marks;
    for (int bucket = corner, left = depth, layers = height; layers > 0; at++) {
      int start = CellIndex.getInt(starts, bucket);
      int end = CellIndex.getInt(starts, bucket + width);
      into[at] = (long) start << 32 | end;
      owner[at] = sphere;
      length += end - start;
      bucket += rowLength;
      if (--left == 0) {
        bucket += toNextLayer;
        left = depth;
        layers--;
      }
    }
    entryCount += length;
  }

  /** Forgets the runs that were added since there were so many, with so many entries. */
  void rewind(int earlierRuns, int earlierEntries) {
    runCount = earlierRuns;
    entryCount = earlierEntries;
  }

  /** Cuts the runs into vectors, by whose numbers the methods below name a range. */
  void cut() {
    int room = runCount + entryCount / LANES + CUT;
    if (room > bits.length) {
      firsts = new int[2 * room];
      owners = new int[2 * room];
      bits = new int[2 * room];
      doubts = new int[2 * room];
    }
    cut(runs, marks, runCount, firsts, owners, bits);
    vectorCount = vectorsOf(runCount);
  }

  /** Returns how many vectors the first runs were cut into. */
  int vectorsOf(int count) {
    return count == 0 ? 0 : marks[count - 1];
  }

  void test(CellIndex index) {
    long xs = index.column(0);
    test(index.memory(), xs, index.column(1) - xs, index.spec.dimensions() == 3);
  }

  /** Lets the exact test decide the entries that are in doubt. */
  void settle(ExactTest exactTest) {
    int[] passed = bits;
    int[] doubtful = doubts;
    int count = 0;
    for (int at = 0; at < vectorCount; at++) {
      doubtful[count] = at;
      count += -unsure(passed[at]) >>> 31;
    }
    for (int i = 0; i < count; i++) {
      int at = doubtful[i];
      int row = (int) spheres[owners[at] + ROW];
      for (int unsure = unsure(passed[at]); unsure != 0; unsure &= unsure - 1) {
        if (exactTest.passes(row, entry(at, unsure))) {
          passed[at] |= Integer.lowestOneBit(unsure);
        }
      }
    }
  }

  /** Takes an entity out of those that passed in some vectors. */
  void drop(int from, int to, CellIndex index, long entity) {
    for (int at = from; at < to; at++) {
      for (int sure = bits[at] & SURE; sure != 0; sure &= sure - 1) {
        if (index.entity(entry(at, sure)) == entity) {
          bits[at] -= Integer.lowestOneBit(sure);
          return;
        }
      }
    }
  }

  /**
   * Adds the entries that passed to a list, which has room for all that were queued and a vector.
   */
  void list(int[] entries, int length) {
    int[] passed = bits;
    int[] starts = firsts;
    int listed = length;
    for (int at = 0, to = vectorCount; at < to; at++) {
      int sure = passed[at] & SURE;
      IntVector places = IntVector.fromArray(INTS, PLACES, COMPRESSES ? 0 : sure * LANES);
      if (COMPRESSES) {
        places = places.compress(VectorMask.fromLong(INTS, sure));
      }
      places.add(starts[at]).intoArray(entries, listed);
      listed += Integer.bitCount(sure);
      passed[at] = listed;
    }
  }

  /** Does as {@link #list} would with an empty list, and writes none. */
  void count() {
    int counted = 0;
    for (int at = 0; at < vectorCount; at++) {
      counted += Integer.bitCount(bits[at] & SURE);
      bits[at] = counted;
    }
  }

  /** Returns the length that the list had after one or more vectors. */
  int lengthAfter(int vectors) {
    return bits[vectors - 1];
  }

  private int reserve(int count) {
    runCount += count;
    if (runCount > runs.length) {
      runs = Arrays.copyOf(runs, 2 * runCount);
      marks = Arrays.copyOf(marks, 2 * runCount);
    }
    return runCount - count;
  }

  private static void cut(
      long[] runs, int[] marks, int count, int[] firsts, int[] owners, int[] bits) {
    IntVector steps = IntVector.fromArray(CUTS, STEPS, 0);
    int next = 0;
    for (int run = 0; run < count; run++) {
      int entry = (int) (runs[run] >>> 32);
      int left = (int) runs[run] - entry;
      int at = next;
      next += (left + LANES - 1) >>> Integer.numberOfTrailingZeros(LANES);
      do {
        steps.add(entry).intoArray(firsts, at);
        IntVector lanes = IntVector.broadcast(CUTS, left).sub(steps).min(LANES);
        IntVector.broadcast(CUTS, BOTH).lanewise(LSHL, lanes).sub(BOTH).intoArray(bits, at);
        IntVector.broadcast(CUTS, marks[run]).intoArray(owners, at);
        entry += CUT * LANES;
        at += CUT;
        left -= CUT * LANES;
      } while (left > 0);
      marks[run] = next;
    }
  }

  private void test(MemorySegment segment, long xs, long pitch, boolean solid) {
    MemorySegment memory = Segments.pin(segment);
    int[] starts = firsts;
    int[] aimed = owners;
    int[] passed = bits;
    float[] aims = spheres;
    for (int at = 0, to = vectorCount; at < to; at++) {
      int sphere = aimed[at];
      float outer = aims[sphere + OUTER];
      long offset = xs + (long) starts[at] * Float.BYTES;
      FloatVector dx = FloatVector.fromMemorySegment(FLOATS, memory, offset, ORDER);
      FloatVector dy = FloatVector.fromMemorySegment(FLOATS, memory, offset + pitch, ORDER);
      dx = dx.sub(aims[sphere]);
      dy = dy.sub(aims[sphere + 1]);
      FloatVector squared = dx.mul(dx).add(dy.mul(dy));
      if (solid) {
        FloatVector dz = FloatVector.fromMemorySegment(FLOATS, memory, offset + 2 * pitch, ORDER);
        dz = dz.sub(aims[sphere + 2]);
        squared = squared.add(dz.mul(dz));
      }
      // The comparisons leave a NaN in doubt.
      VectorMask<Float> inside = squared.compare(LT, aims[sphere + INNER]);
      int sure = (int) inside.and(squared.compare(GT, aims[sphere + HOLLOW])).toLong();
      int possible = ~(int) squared.compare(GT, outer).toLong();
      passed[at] &= possible << MOST_LANES | sure;
    }
  }

  private static int unsure(int passed) {
    return (passed >>> MOST_LANES ^ passed) & SURE;
  }

  private int entry(int at, int mask) {
    return firsts[at] + Integer.numberOfTrailingZeros(mask);
  }

  private static int[] places() {
    int firstMask = COMPRESSES ? SURE : 0;
    int[] places = new int[(SURE + 1 - firstMask) * LANES];
    for (int mask = firstMask; mask <= SURE; mask++) {
      for (int bits = mask, at = (mask - firstMask) * LANES; bits != 0; bits &= bits - 1) {
        places[at++] = Integer.numberOfTrailingZeros(bits);
      }
    }
    return places;
  }
}
