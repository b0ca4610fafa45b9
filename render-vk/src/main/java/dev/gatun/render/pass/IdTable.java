package dev.gatun.render.pass;

import java.util.Arrays;

/** The slot of each id, as the hash table that {@code assets.glsl} searches. */
final class IdTable {
  private static final int EMPTY = -1;
  private static final int SLOT_BITS = 28;

  // Pairs of an id, and its kind above its slot. At most half are taken.
  private int[] words = emptyWords(64);
  private int size;

  private static int[] emptyWords(int count) {
    int[] empty = new int[count];
    Arrays.fill(empty, EMPTY);
    return empty;
  }

  @SuppressWarnings("EnumOrdinal") // The shader numbers them alike.
  void put(AssetKind kind, int id, int slot) {
    if (4 * (size + 1) > words.length) {
      int[] old = words;
      words = emptyWords(2 * old.length);
      size = 0;
      for (int at = 0; at < old.length; at += 2) {
        if (old[at + 1] != EMPTY) {
          put(old[at], old[at + 1]);
        }
      }
    }
    put(id, kind.ordinal() << SLOT_BITS | slot);
  }

  private void put(int id, int kindAndSlot) {
    int at = find(kindAndSlot >>> SLOT_BITS, id);
    size += words[at + 1] == EMPTY ? 1 : 0;
    words[at] = id;
    words[at + 1] = kindAndSlot;
  }

  /** Returns the slot of an id, or {@code otherwise}. */
  @SuppressWarnings("EnumOrdinal")
  int get(AssetKind kind, int id, int otherwise) {
    int entry = words[find(kind.ordinal(), id) + 1];
    return entry == EMPTY ? otherwise : entry & ((1 << SLOT_BITS) - 1);
  }

  private int find(int kind, int id) {
    for (int bucket = ((id + kind * 0x3000001) * 0x9E3779B1) >>> 8; ; bucket++) {
      int at = 2 * (bucket & mask());
      if (words[at + 1] == EMPTY || (words[at] == id && words[at + 1] >>> SLOT_BITS == kind)) {
        return at;
      }
    }
  }

  int mask() {
    return words.length / 2 - 1;
  }

  int[] words() {
    return words;
  }
}
