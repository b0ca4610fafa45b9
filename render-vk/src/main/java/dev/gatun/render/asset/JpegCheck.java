package dev.gatun.render.asset;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DataFormatException;

/**
 * Checks that each scan of a JPEG file holds just as many blocks as its picture has. JPEG has no
 * checksums, and stb makes up what is missing, so this is the only way to see that data was lost.
 *
 * <p>It follows the Huffman codes and computes no pixel. stb must have accepted the frame's header.
 */
final class JpegCheck {
  private static final int SOF0 = 0xC0;
  private static final int SOF1 = 0xC1;
  private static final int SOF2 = 0xC2;
  private static final int DHT = 0xC4;
  private static final int RST0 = 0xD0;
  private static final int EOI = 0xD9;
  private static final int SOS = 0xDA;
  private static final int DRI = 0xDD;
  private static final int LONGEST_CODE = 16;
  // Some cameras leave a few bytes after a scan. Any number of zeros is padding too.
  private static final int SPARE_BYTES = 8;

  private static final class Component {
    int id;
    int across;
    int down;
    int dcTable;
    int acTable;
    boolean scanned;
    // For each block of a progressive file, a bit for each coefficient that is not zero so far.
    long[] nonzero = {};
  }

  private final ByteBuffer file;
  private final List<Component> components = new ArrayList<>();
  // By the next sixteen bits: a code's length in the high byte, and its symbol in the low one.
  private final char[][] tables = new char[8][];
  private int width;
  private int height;
  private boolean progressive;
  private int restartInterval;

  // The scan: its band of coefficients, and whether it adds a bit to those of an earlier one.
  private int first;
  private int last;
  private boolean refines;
  private int emptyBlocks;
  private long bits;
  private int bitCount;

  private JpegCheck(ByteBuffer file) {
    this.file = file;
  }

  static void run(ByteBuffer file) throws DataFormatException {
    try {
      new JpegCheck(file.slice().position(2)).segments();
    } catch (BufferUnderflowException _) {
      throw new DataFormatException("it ends early");
    }
  }

  private void segments() throws DataFormatException {
    for (int marker = marker(); marker != EOI; marker = marker()) {
      if ((marker & ~7) == RST0) {
        continue; // Some encoders put one after the last interval too.
      }
      int length = file.getChar() - 2;
      if (length > file.remaining()) {
        throw new BufferUnderflowException();
      }
      require(length >= 0);
      ByteBuffer segment = file.slice(file.position(), length);
      file.position(file.position() + length);
      switch (marker) {
        case SOF0, SOF1, SOF2 -> frame(segment, marker == SOF2);
        case DHT -> huffmanTables(segment);
        case DRI -> restartInterval = segment.getChar();
        case SOS -> scan(segment);
        default -> {}
      }
    }
    require(!components.isEmpty() && components.stream().allMatch(c -> c.scanned));
  }

  /** Returns the next marker. Junk may precede it only before the frame, as stb has it. */
  private int marker() throws DataFormatException {
    int spare = bitCount / 8;
    bitCount = 0;
    int previous = 0;
    int next = next(file);
    while (previous != 0xFF || next == 0xFF || next == 0) {
      spare += next == 0 || next == 0xFF ? 0 : 1;
      previous = next;
      next = next(file);
    }
    require(spare <= SPARE_BYTES || components.isEmpty());
    return next;
  }

  private void frame(ByteBuffer header, boolean isProgressive) throws DataFormatException {
    require(components.isEmpty());
    progressive = isProgressive;
    header.get();
    height = header.getChar();
    width = header.getChar();
    for (int count = next(header); count > 0; count--) {
      var component = new Component();
      component.id = next(header);
      int sampling = next(header);
      component.across = sampling >> 4;
      component.down = sampling & 15;
      require(component.across > 0 && component.down > 0);
      header.get();
      components.add(component);
    }
  }

  private void huffmanTables(ByteBuffer segment) throws DataFormatException {
    while (segment.hasRemaining()) {
      int kindAndId = next(segment);
      require((kindAndId & ~0x13) == 0);
      byte[] counts = new byte[LONGEST_CODE];
      segment.get(counts);
      char[] table = new char[1 << LONGEST_CODE];
      int code = 0;
      for (int length = 1; length <= LONGEST_CODE; length++) {
        int span = 1 << (LONGEST_CODE - length);
        for (int i = 0; i < (counts[length - 1] & 0xFF); i++, code += span) {
          require(code + span <= table.length);
          Arrays.fill(table, code, code + span, (char) (length << 8 | next(segment)));
        }
      }
      tables[kindAndId >> 2 | (kindAndId & 3)] = table;
    }
  }

  private void scan(ByteBuffer header) throws DataFormatException {
    List<Component> scanned = scanHeader(header);
    int mostAcross = components.stream().mapToInt(c -> c.across).max().orElseThrow();
    int mostDown = components.stream().mapToInt(c -> c.down).max().orElseThrow();
    // A scan of one component goes by blocks, and any other by groups of them.
    boolean single = scanned.size() == 1;
    Component only = scanned.getFirst();
    int units =
        Math.ceilDiv(width * (single ? only.across : 1), 8 * mostAcross)
            * Math.ceilDiv(height * (single ? only.down : 1), 8 * mostDown);
    if (first > 0 && only.nonzero.length == 0) {
      require(only.scanned);
      only.nonzero = new long[units];
    }
    emptyBlocks = 0;
    for (int unit = 0; unit < units; unit++) {
      if (restartInterval > 0 && unit > 0 && unit % restartInterval == 0) {
        require(marker() == RST0 + (unit / restartInterval - 1) % 8);
        emptyBlocks = 0;
      }
      for (Component component : scanned) {
        for (int blocks = single ? 1 : component.across * component.down; blocks > 0; blocks--) {
          block(component, unit);
        }
      }
    }
    scanned.forEach(component -> component.scanned = true);
  }

  private List<Component> scanHeader(ByteBuffer header) throws DataFormatException {
    List<Component> scanned = new ArrayList<>();
    for (int count = next(header); count > 0; count--) {
      int id = next(header);
      int tableIds = next(header);
      List<Component> named = components.stream().filter(c -> c.id == id).toList();
      require(!named.isEmpty() && (tableIds & ~0x33) == 0);
      Component component = named.getFirst();
      component.dcTable = tableIds >> 4;
      component.acTable = 4 + (tableIds & 3);
      scanned.add(component);
    }
    first = next(header);
    last = next(header);
    refines = next(header) >> 4 != 0;
    if (!progressive) {
      require(first == 0 && !refines);
      last = 63;
    }
    require(!scanned.isEmpty() && first <= last && last < 64);
    require(first == 0 || scanned.size() == 1);
    return scanned;
  }

  private void block(Component component, int index) throws DataFormatException {
    if (first == 0) {
      take(refines ? 1 : symbol(component.dcTable));
      if (!progressive) {
        band(component.acTable, 1, 0);
      }
    } else {
      component.nonzero[index] = band(component.acTable, first, component.nonzero[index]);
    }
  }

  /** Passes a block's AC coefficients, and returns which of them are not zero now. */
  private long band(int table, int from, long known) throws DataFormatException {
    // When refining, a run of zeros passes over these, and each has one more bit in the stream.
    long earlier = refines ? known : 0;
    long nonzero = known;
    int k = from;
    while (emptyBlocks == 0 && k <= last) {
      int symbol = symbol(table);
      int zeros = symbol >> 4;
      int size = symbol & 15;
      if (size == 0 && zeros < 15) {
        emptyBlocks = progressive ? (1 << zeros) + take(zeros) : 1;
        break;
      }
      take(size);
      for (; k <= last && ((earlier >>> k & 1) != 0 || zeros-- > 0); k++) {
        take((int) (earlier >>> k & 1));
      }
      if (size > 0) {
        require(k <= last);
        nonzero |= 1L << k;
      }
      k++;
    }
    if (emptyBlocks > 0) {
      emptyBlocks--;
      for (int n = Long.bitCount(earlier & -1L << k & -1L >>> (63 - last)); n > 0; n--) {
        take(1);
      }
    }
    return nonzero;
  }

  private int symbol(int table) throws DataFormatException {
    require(tables[table] != null);
    char entry = tables[table][peek()];
    require(entry != 0);
    take(entry >> 8);
    return entry & 0xFF;
  }

  private int take(int count) throws DataFormatException {
    int value = peek() >> (LONGEST_CODE - count);
    require(count <= LONGEST_CODE && count <= bitCount);
    bitCount -= count;
    return value;
  }

  /** Returns the next sixteen bits, with zeros from a marker on. */
  private int peek() {
    while (bitCount < LONGEST_CODE) {
      int next = next(file);
      // In a scan, 0xFF is followed by a zero unless it begins a marker.
      if (next == 0xFF && next(file) != 0) {
        file.position(file.position() - 2);
        return (int) (bits << (LONGEST_CODE - bitCount)) & 0xFFFF;
      }
      bits = bits << 8 | next;
      bitCount += 8;
    }
    return (int) (bits >> (bitCount - LONGEST_CODE)) & 0xFFFF;
  }

  private static int next(ByteBuffer bytes) {
    return bytes.get() & 0xFF;
  }

  private void require(boolean sound) throws DataFormatException {
    if (!sound) {
      throw new DataFormatException("data is missing or garbled before byte " + file.position());
    }
  }
}
