package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static jdk.incubator.vector.VectorOperators.GT;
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
 * Tests slots against spheres a vector of floats at a time, and lists those that pass. A slot so near
 * the radius that rounding could matter is left in doubt, for the exact test.
 *
 * <p>The vectors of many searches are queued, then tested, and then listed. So the loops are long and
 * have no branch, and no store whose place waits for a test holds up a load. Only lanes load this
 * class, so the Vector API is there, and they wait until its rehearsal is compiled.
 */
final class VectorSieve {
  static {
    // Declaring this would make the compiler warn everyone who uses the module.
    ModuleLayer.boot()
        .findModule("jdk.incubator.vector")
        .ifPresent(VectorSieve.class.getModule()::addReads);
  }

  private static final int MOST_LANES = 16;
  static final int LANES = Math.clamp(FloatVector.SPECIES_PREFERRED.length(), 4, MOST_LANES);

  private static final VectorShape SHAPE = VectorShape.forBitSize(LANES * Float.SIZE);
  private static final VectorSpecies<Float> FLOATS = VectorSpecies.of(float.class, SHAPE);
  private static final VectorSpecies<Integer> INTS = VectorSpecies.of(int.class, SHAPE);
  private static final ByteOrder ORDER = ByteOrder.nativeOrder();
  private static final int SURE = (1 << LANES) - 1;

  // A queued vector is three ints. Its bits are at first those of its slots, twice. The test leaves
  // in the upper half those that may be in the sphere, and in the lower those that surely are.
  private static final int SLOT = 0;
  private static final int SPHERE = 1;
  private static final int BITS = 2;
  private static final int VECTOR = 3;

  /** A sphere is its centre and two squared radii. */
  private static final int SPHERE_FLOATS = 5;

  /** Narrower processors have no instruction that compresses, and their masks are few enough. */
  private static final boolean COMPRESSES = LANES == MOST_LANES;

  /** The places of the set bits of each mask, or only of a full one. */
  private static final int[] PLACES = places();

  // Made-up slots. The memory is shared, as a grid's is, and is never closed.
  private static final long PITCH = 1024;
  private static final MemorySegment ZEROS = Arena.ofShared().allocate(3 * PITCH, 64);
  private static final VectorSieve UNDERSTUDY = new VectorSieve();
  private static final int[] MADE_UP_LIST = new int[1024];

  private int[] queue = new int[1024 * VECTOR];
  private float[] spheres = new float[256 * SPHERE_FLOATS];
  private int end;
  private int spheresEnd;

  /** Takes every branch, so that the JIT never has to drop the code for a new one. */
  static void rehearse() {
    for (int vectors = 0; vectors < 60; vectors += 7) {
      UNDERSTUDY.end = vectors * VECTOR;
      var _ = UNDERSTUDY.test(ZEROS, 0, PITCH, true);
      var _ = UNDERSTUDY.test(ZEROS, 0, PITCH, false);
      UNDERSTUDY.list(MADE_UP_LIST, 0);
    }
  }

  /** Returns how many vectors are queued. */
  int size() {
    return end / VECTOR;
  }

  /** Returns the place of the next vector, by which the methods below name a range of them. */
  int end() {
    return end;
  }

  void clear() {
    end = 0;
    spheresEnd = 0;
  }

  /** Starts a sphere. What is within the first squared radius passes, and nothing past the other. */
  void aim(float x, float y, float z, float inner, float outer) {
    int at = spheresEnd;
    if (at == spheres.length) {
      spheres = Arrays.copyOf(spheres, 2 * at);
    }
    float[] into = spheres;
    into[at + 4] = outer;
    into[at] = x;
    into[at + 1] = y;
    into[at + 2] = z;
    into[at + 3] = inner;
    spheresEnd = at + SPHERE_FLOATS;
  }

  /** Queues some runs for the last sphere. */
  void add(Runs runs, int firstRun, int endRun) {
    int needed = end + (runs.count() + runs.slots() / LANES) * VECTOR;
    if (needed > queue.length) {
      queue = Arrays.copyOf(queue, 2 * needed);
    }
    int[] into = queue;
    int sphere = spheresEnd - SPHERE_FLOATS;
    int at = end;
    for (int run = firstRun; run < endRun; run++) {
      int slot = runs.start(run);
      // Not a counted loop, which the JIT would split in three.
      for (int left = runs.end(run) - slot, length; left > 0; left -= length, slot += LANES) {
        length = Math.min(left, LANES);
        into[at + BITS] = ((1 << MOST_LANES | 1) << length) - (1 << MOST_LANES | 1);
        into[at + SLOT] = slot;
        into[at + SPHERE] = sphere;
        at += VECTOR;
      }
    }
    end = at;
  }

  /** Tests all vectors, and returns whether a slot may have been left in doubt. */
  boolean test(CellIndex index) {
    long xs = index.column(0);
    return test(index.memory(), xs, index.column(1) - xs, index.spec.dimensions() == 3) != 0;
  }

  /** Gives the exact test to the slots that are in doubt. */
  void settle(int from, int to, CellIndex index, CellWalk walk, double limit) {
    for (int at = from; at < to; at += VECTOR) {
      int bits = queue[at + BITS];
      for (int unsure = (bits >>> MOST_LANES ^ bits) & SURE; unsure != 0; unsure &= unsure - 1) {
        if (walk.distanceSquared(index, slot(at, unsure)) <= limit) {
          queue[at + BITS] |= Integer.lowestOneBit(unsure);
        }
      }
    }
  }

  /** Takes an entity out of those that passed, given the x of the centre, where it usually is. */
  void drop(int from, int to, CellIndex index, long entity, float x) {
    MemorySegment memory = Segments.pin(index.memory());
    long xs = index.column(0);
    // Outwards from the middle. The column is in the cache by now, and the entries are not.
    int middle = from + (to - from) / (2 * VECTOR) * VECTOR;
    for (int at = middle, step = -VECTOR;
        at >= from && at < to;
        at += step, step = (step < 0 ? VECTOR : -VECTOR) - step) {
      for (int sure = queue[at + BITS] & SURE; sure != 0; sure &= sure - 1) {
        float its = memory.get(JAVA_FLOAT_UNALIGNED, xs + (long) slot(at, sure) * Float.BYTES);
        if (its == x && dropIf(at, sure, index, entity)) {
          return;
        }
      }
    }
    for (int at = from; at < to; at += VECTOR) {
      for (int sure = queue[at + BITS] & SURE; sure != 0; sure &= sure - 1) {
        if (dropIf(at, sure, index, entity)) {
          return;
        }
      }
    }
  }

  /** Adds the slots that passed to a list with room for all that were queued. */
  void list(int[] slots, int length) {
    int[] vectors = queue;
    int listed = length;
    for (int at = 0, to = end; at < to; at += VECTOR) {
      int sure = vectors[at + BITS] & SURE;
      IntVector places = IntVector.fromArray(INTS, PLACES, COMPRESSES ? 0 : sure * LANES);
      if (COMPRESSES) {
        places = places.compress(VectorMask.fromLong(INTS, sure));
      }
      places.add(vectors[at + SLOT]).intoArray(slots, listed);
      listed += Integer.bitCount(sure);
      vectors[at + BITS] = listed;
    }
  }

  /** Does as {@link #list} without a list. */
  void count(int length) {
    int counted = length;
    for (int at = 0; at < end; at += VECTOR) {
      counted += Integer.bitCount(queue[at + BITS] & SURE);
      queue[at + BITS] = counted;
    }
  }

  /** Returns the length that the list had after the vector before a place. */
  int lengthAt(int place) {
    return queue[place - VECTOR + BITS];
  }

  private int test(MemorySegment segment, long xs, long pitch, boolean solid) {
    MemorySegment memory = Segments.pin(segment);
    int[] vectors = queue;
    float[] aims = spheres;
    int doubts = 0;
    for (int at = 0, to = end; at < to; at += VECTOR) {
      int sphere = vectors[at + SPHERE];
      float outer = aims[sphere + 4];
      long offset = xs + (long) vectors[at + SLOT] * Float.BYTES;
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
      // Both comparisons leave a NaN in doubt.
      int sure = (int) squared.compare(LT, aims[sphere + 3]).toLong();
      int possible = ~(int) squared.compare(GT, outer).toLong();
      vectors[at + BITS] &= possible << MOST_LANES | sure;
      doubts |= possible ^ sure;
    }
    return doubts & SURE;
  }

  private boolean dropIf(int at, int bits, CellIndex index, long entity) {
    if (index.entity(slot(at, bits)) != entity) {
      return false;
    }
    queue[at + BITS] -= Integer.lowestOneBit(bits);
    return true;
  }

  private int slot(int at, int bits) {
    return queue[at + SLOT] + Integer.numberOfTrailingZeros(bits);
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
