package dev.gatun.internal.event;

import dev.gatun.internal.state.StateBuffer;

/**
 * A reader's place, as snapshots and saves hold it. That of a reader which keeps up is one number.
 *
 * @param position the number of the next entry to read
 * @param missed how many entries it has lost, and not yet asked about
 * @param idleTicks for how many ticks it was not used, up to {@link ReadPosition#IDLE_TICKS}
 * @param drops whether it has asked for dropping
 * @param unreported whether it has yet to report a loss
 */
public record SavedPosition(
    long position, long missed, int idleTicks, boolean drops, boolean unreported) {
  private static final int IDLE_MASK = 3;
  private static final int DROPS = 4;
  private static final int UNREPORTED = 8;

  /** Reads what {@link RingReader#save} wrote. */
  public static SavedPosition read(StateBuffer in) {
    long number = in.getLong();
    if (number >= 0) {
      return new SavedPosition(number, 0, 0, false, false);
    }
    long flags = ~number;
    long position = in.getLong();
    long missed = in.getLong();
    in.check(flags < 2 * UNREPORTED && position >= 0 && missed >= 0 && missed < Ring.LAST_ENTRY);
    return new SavedPosition(
        position, missed, (int) flags & IDLE_MASK, (flags & DROPS) != 0, (flags & UNREPORTED) != 0);
  }

  static int flags(int idleTicks, boolean drops, boolean unreported) {
    return idleTicks | (drops ? DROPS : 0) | (unreported ? UNREPORTED : 0);
  }

  static void write(StateBuffer out, long position, long missed, int flags) {
    if (flags == 0 && missed == 0) {
      out.putLong(position);
    } else {
      out.putLong(~flags);
      out.putLong(position);
      out.putLong(missed);
    }
  }
}
