package dev.gatun.internal.state;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.error.StateError;
import dev.gatun.internal.state.object.Tree;
import dev.gatun.memory.block.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one part of a world has saved: numbers, objects and blobs, each read in the order written.
 * Writing the same again allocates nothing.
 *
 * <p>A <i>portable</i> buffer goes to a file, so its objects are only null, text, {@link Tree}s and
 * component types. It may come back from a hostile one: each getter throws for what is not there.
 */
public final class StateBuffer implements AutoCloseable {
  private final String name;
  private final Budget budget;
  private final boolean portable;
  private final Origin origin;
  private final List<@Nullable Object> objects = new ArrayList<>();
  private final List<Blob> blobs = new ArrayList<>();
  private long[] numbers = new long[8];
  private int numberCount;
  private int blobCount;
  private int nextNumber;
  private int nextObject;
  private int nextBlob;

  public StateBuffer(String name, Budget budget, boolean portable, Origin origin) {
    this.name = name;
    this.budget = budget;
    this.portable = portable;
    this.origin = origin;
  }

  public String name() {
    return name;
  }

  public boolean isPortable() {
    return portable;
  }

  public Origin origin() {
    return origin;
  }

  /** Returns whether nothing was written, which stands for the state of a new world. */
  public boolean isEmpty() {
    return numberCount == 0 && objects.isEmpty() && blobCount == 0;
  }

  public int numberCount() {
    return numberCount;
  }

  public int objectCount() {
    return objects.size();
  }

  public int blobCount() {
    return blobCount;
  }

  public StateBuffer clear() {
    numberCount = 0;
    blobCount = 0;
    objects.clear();
    return rewind();
  }

  /** Starts to read again. */
  public StateBuffer rewind() {
    nextNumber = 0;
    nextObject = 0;
    nextBlob = 0;
    return this;
  }

  public void putLong(long value) {
    if (numberCount == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * numberCount);
    }
    numbers[numberCount++] = value;
  }

  public void putBoolean(boolean value) {
    putLong(value ? 1 : 0);
  }

  public void putDouble(double value) {
    putLong(Double.doubleToRawLongBits(value));
  }

  /** Adds an object that will not change. */
  public void putObject(@Nullable Object value) {
    objects.add(value);
  }

  /** Adds so many structs, or with no type bytes, for the caller to fill. */
  public Blob putBlob(@Nullable ComponentType<?> structType, long count) {
    if (blobCount == blobs.size()) {
      blobs.add(new Blob(budget));
    }
    Blob blob = blobs.get(blobCount);
    blob.reset(structType, count);
    blobCount++;
    return blob;
  }

  public long getLong() {
    check(nextNumber < numberCount);
    return numbers[nextNumber++];
  }

  public int getCount() {
    long count = getLong();
    check(count >= 0 && count <= Integer.MAX_VALUE);
    return (int) count;
  }

  public boolean getBoolean() {
    return getLong() != 0;
  }

  public double getDouble() {
    return Double.longBitsToDouble(getLong());
  }

  public boolean hasObjects() {
    return nextObject < objects.size();
  }

  public @Nullable Object getObject() {
    check(hasObjects());
    return objects.get(nextObject++);
  }

  public <T> T getObject(Class<T> type) {
    Object value = getObject();
    check(type.isInstance(value));
    return requireNonNull(type.cast(value));
  }

  public Blob getBlob() {
    check(nextBlob < blobCount);
    return blobs.get(nextBlob++);
  }

  /** Refuses the state unless a condition holds that always does for what was really saved. */
  public void check(boolean sound) {
    if (!sound) {
      throw StateError.BAD_STATE.exception(
          "The saved state of the %s contradicts itself. Use another copy of the save."
              .formatted(name));
    }
  }

  @Override
  public void close() {
    clear();
    blobs.forEach(Blob::close);
    blobs.clear();
  }
}
