package dev.gatun.internal.schedule.run;

import dev.gatun.internal.schedule.argument.Outbox;
import dev.gatun.internal.storage.Failures;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Delivers what a system's threads have recorded in the order of its rows. */
final class Channel {
  private final List<Outbox> outboxes = new CopyOnWriteArrayList<>();
  private Outbox[] ofPiece = {};
  private long[] starts = {};
  private long[] ends = {};
  private int pieces;

  void attach(Outbox outbox) {
    outboxes.add(outbox);
  }

  List<Outbox> outboxes() {
    return outboxes;
  }

  void begin(int pieceCount) {
    pieces = pieceCount;
    if (ofPiece.length < pieces) {
      ofPiece = new Outbox[2 * pieces];
      starts = new long[2 * pieces];
      ends = new long[2 * pieces];
    }
  }

  /** Notes that a piece wrote from {@code start} to the outbox's end. Any thread may call it. */
  void record(int piece, Outbox outbox, long start) {
    ofPiece[piece] = outbox;
    starts[piece] = start;
    ends[piece] = outbox.position();
  }

  boolean isEmpty() {
    for (int piece = 0; piece < pieces; piece++) {
      if (starts[piece] != ends[piece]) {
        return false;
      }
    }
    return true;
  }

  /** Throws if there is no room for all that was recorded, so that no part of it arrives alone. */
  void reserve() {
    long records = 0;
    for (int piece = 0; piece < pieces; piece++) {
      records += ends[piece] - starts[piece];
    }
    if (records > 0) {
      ofPiece[0].reserve(records);
    }
  }

  /** Delivers all, and then throws the first failure. It is empty afterwards. */
  void deliver() {
    Throwable failure = null;
    try {
      for (int piece = 0; piece < pieces; piece++) {
        failure = ofPiece[piece].deliver(starts[piece], ends[piece], failure);
      }
    } finally {
      discard();
    }
    Failures.rethrow(failure);
  }

  void discard() {
    pieces = 0;
    for (int i = 0; i < outboxes.size(); i++) {
      outboxes.get(i).clear();
    }
  }

  void close() {
    outboxes.forEach(Outbox::close);
  }
}
