package dev.gatun.simd.emit;

import dev.gatun.simd.plan.Slot;
import java.util.Arrays;

/** One thread's room for the values that pass between stages. Emitted code uses it by name. */
public final class Scratch {
  public int[] ints = {};
  public long[] longs = {};
  public float[] floats = {};
  public double[] doubles = {};

  /** The rows of the last block that scalar code ran, or the like in wasted work. */
  public int declined;

  private long[] observed = new long[64];
  private int count;
  private int recorded;
  private boolean comparing;
  private boolean same;

  /** Makes room for this many slots of each type. */
  public void reserve(int slots) {
    int length = slots * Slot.PITCH;
    if (ints.length < length) {
      ints = new int[length];
      longs = new long[length];
      floats = new float[length];
      doubles = new double[length];
    }
  }

  /** Starts a record of the uniform values that stages are given. */
  public void startRecording() {
    count = 0;
    comparing = false;
  }

  /** Starts to compare them with the record instead. */
  public void startComparing() {
    if (!comparing) {
      recorded = count;
    }
    count = 0;
    comparing = true;
    same = true;
  }

  public boolean matchesRecord() {
    return same && count == recorded;
  }

  void observe(long bits) {
    if (comparing) {
      same &= count < recorded && observed[count] == bits;
    } else {
      if (count == observed.length) {
        observed = Arrays.copyOf(observed, count * 2);
      }
      observed[count] = bits;
    }
    count++;
  }

  void observe(double value) {
    observe(Double.doubleToRawLongBits(value));
  }
}
