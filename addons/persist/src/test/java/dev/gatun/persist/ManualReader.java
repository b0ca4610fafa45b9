package dev.gatun.persist;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.zip.CRC32C;

/** Reads a save as docs/save-format.md specifies it, with none of Gatun's code. */
final class ManualReader {
  private static final int BLOCK = 256 << 10;
  private static final int[] ARRAY_ELEMENT_BYTES = {1, 2, 2, 4, 8, 4, 8};

  record Field(String name, String type, int length, int offset, List<String> constants) {
    int bytes() {
      return length
          * switch (type) {
            case "BOOLEAN", "BYTE", "UNSIGNED_BYTE", "STRING" -> 1;
            case "SHORT", "CHAR" -> 2;
            case "INT", "UNSIGNED_INT", "FLOAT", "ENUM" -> 4;
            case "LONG", "UNSIGNED_LONG", "DOUBLE", "ENTITY" -> 8;
            default -> throw new AssertionError("The manual has no field type " + type);
          };
    }
  }

  record Type(
      String name,
      long stableId,
      String storage,
      boolean tracked,
      int backlog,
      List<String> promised,
      int size,
      int alignment,
      List<Field> fields) {}

  record State(List<Long> numbers, List<Object> objects, List<ByteBuffer> blobs) {}

  private record Group(List<Type> types, int rows) {}

  final List<Type> types;
  final long seed;
  final List<Long> dead;
  final Map<String, State> states = new LinkedHashMap<>();
  final Set<Integer> treeTags = new HashSet<>();

  /** For each entity, the bytes of each field as {@code Type.field}, and the tree of each type. */
  final Map<Long, Map<String, Object>> entities = new HashMap<>();

  private final ByteBuffer in;

  ManualReader(byte[] file) {
    in = payloadOf(ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN));
    types = list(this::type);
    assertThat(in.getLong()).as("the clock").isPositive();
    seed = in.getLong();
    int deadCount = in.getInt();
    List<Group> tables = list(this::group);
    List<Group> sparse = list(this::group);
    list(() -> states.put(text(), state()));
    dead = repeat(deadCount, in::getLong);
    tables.forEach(this::tableData);
    sparse.forEach(this::sparseData);
    assertThat(in.remaining()).as("bytes left").isZero();
  }

  private static ByteBuffer payloadOf(ByteBuffer file) {
    ByteBuffer header = checked(file, 20, 0);
    assertThat(header.slice(0, 8))
        .isEqualTo(ByteBuffer.wrap(HexFormat.of().parseHex("89474154554e0d0a")));
    assertThat(header.getInt(8)).isIn(1, 2);
    ByteBuffer payload = ByteBuffer.allocate(Math.toIntExact(header.getLong(12)));
    for (int block = 1; payload.hasRemaining(); block++) {
      payload.put(checked(file, Math.min(BLOCK, payload.remaining()), block));
    }
    assertThat(file.remaining()).isZero();
    return payload.flip().order(ByteOrder.LITTLE_ENDIAN);
  }

  private static ByteBuffer checked(ByteBuffer file, int length, int block) {
    ByteBuffer bytes = take(file, length);
    CRC32C crc = new CRC32C();
    crc.update(bytes.duplicate());
    assertThat(file.getInt()).isEqualTo((int) crc.getValue() + block);
    return bytes;
  }

  private static ByteBuffer take(ByteBuffer from, int length) {
    from.position(from.position() + length);
    return from.slice(from.position() - length, length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private Type type() {
    return new Type(
        text(),
        in.getLong(),
        text(),
        in.get() == 1,
        in.getInt(),
        list(this::text),
        in.getInt(),
        in.getInt(),
        list(() -> new Field(text(), text(), in.getInt(), in.getInt(), list(this::text))));
  }

  private Group group() {
    return new Group(list(() -> types.get(in.getInt())), in.getInt());
  }

  private State state() {
    return new State(list(in::getLong), list(this::object), list(this::blob));
  }

  private Object object() {
    return switch (in.get()) {
      case 0 -> null;
      case 1 -> text();
      case 2 -> tree();
      case 3 -> types.get(in.getInt()).name();
      default -> throw new AssertionError("The manual has no such object");
    };
  }

  private ByteBuffer blob() {
    int type = in.getInt();
    return take(in, Math.toIntExact(in.getLong() * (type == -1 ? 1 : types.get(type).size())));
  }

  private void tableData(Group table) {
    List<Long> ids = repeat(table.rows(), in::getLong);
    ids.forEach(id -> assertThat(entities.put(id, new HashMap<>())).isNull());
    table.types().forEach(type -> columns(type, ids));
    List<ByteBuffer> runs = list(() -> take(in, 4 + 16 * table.types().size()));
    assertThat(runs.stream().mapToInt(ByteBuffer::getInt).sum()).isEqualTo(table.rows());
  }

  private void sparseData(Group set) {
    Type type = set.types().getFirst();
    List<Long> ids = repeat(set.rows(), in::getLong);
    columns(type, ids);
    take(in, 16);
    if (type.storage().equals("HEAP")) {
      ids.forEach(id -> keep(id, type, "", tree()));
    }
  }

  private void columns(Type type, List<Long> ids) {
    if (type.storage().equals("SPLIT")) {
      for (Field field : type.fields()) {
        ids.forEach(id -> keep(id, type, "." + field.name(), take(in, field.bytes())));
      }
    } else {
      for (long id : ids) {
        ByteBuffer struct = take(in, type.size());
        for (Field field : type.fields()) {
          keep(id, type, "." + field.name(), take(struct.position(field.offset()), field.bytes()));
        }
      }
    }
    take(in, type.tracked() ? 16 * ids.size() : 0);
  }

  private void keep(long id, Type type, String field, Object value) {
    entities.get(id).put(type.name().replaceAll(".*\\.", "") + field, value);
  }

  private Object tree() {
    int tag = in.get();
    treeTags.add(tag);
    return switch (tag) {
      case 0 -> null;
      case 1, 2 -> Boolean.valueOf(tag == 2);
      case 3 -> Long.valueOf(in.getLong());
      case 4 -> Float.valueOf(in.getFloat());
      case 5 -> Double.valueOf(in.getDouble());
      case 6 -> text();
      case 7 -> list(this::tree);
      case 8 -> {
        Map<String, Object> map = new LinkedHashMap<>();
        list(() -> map.put(text(), tree()));
        yield map;
      }
      case 16 -> {
        take(in, 2);
        yield tree();
      }
      default -> take(in, in.getInt() * ARRAY_ELEMENT_BYTES[tag - 9]);
    };
  }

  private String text() {
    int length = in.getInt();
    return (length < 0 ? UTF_16LE.decode(take(in, length << 1)) : UTF_8.decode(take(in, length)))
        .toString();
  }

  private <T> List<T> list(Supplier<T> element) {
    return repeat(in.getInt(), element);
  }

  private static <T> List<T> repeat(int count, Supplier<T> element) {
    List<T> all = new ArrayList<>();
    while (all.size() < count) {
      all.add(element.get());
    }
    return all;
  }
}
