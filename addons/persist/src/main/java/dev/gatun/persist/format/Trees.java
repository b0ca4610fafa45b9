package dev.gatun.persist.format;

import dev.gatun.internal.state.object.ContainerForm;
import dev.gatun.internal.state.object.Tree;
import dev.gatun.persist.io.BlockInput;
import dev.gatun.persist.io.BlockOutput;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The binary form of a {@link Tree}: each node is a tag byte and its contents. */
public final class Trees {
  private static final int NULL = 0;
  private static final int FALSE = 1;
  private static final int TRUE = 2;
  private static final int LONG = 3;
  private static final int FLOAT = 4;
  private static final int DOUBLE = 5;
  private static final int TEXT = 6;
  private static final int LIST = 7;
  private static final int MAP = 8;

  /** The tag of an array is this plus the place of its elements in {@link #ELEMENTS}. */
  private static final int ARRAY = 9;

  /** Comes before the list or map that holds the entries of a set or a map. */
  private static final int FORM = 16;

  private static final List<ValueLayout> ELEMENTS =
      List.of(
          ValueLayout.JAVA_BYTE,
          ValueLayout.JAVA_SHORT,
          ValueLayout.JAVA_CHAR,
          ValueLayout.JAVA_INT,
          ValueLayout.JAVA_LONG,
          ValueLayout.JAVA_FLOAT,
          ValueLayout.JAVA_DOUBLE);

  private Trees() {}

  public static Tree read(BlockInput in) throws IOException {
    return new Tree(read(in, 0));
  }

  @SuppressWarnings("EnumOrdinal") // The format fixes the order of the kinds.
  static void write(BlockOutput out, @Nullable Object node) throws IOException {
    if (node instanceof Tree.Formed formed) {
      out.putByte(FORM);
      out.putByte(formed.form().kind().ordinal());
      out.putByte(formed.form().bucketBits());
    }
    switch (node) {
      case null -> out.putByte(NULL);
      case Boolean flag -> out.putByte(flag ? TRUE : FALSE);
      case Long number -> {
        out.putByte(LONG);
        out.putLong(number);
      }
      case Float number -> {
        out.putByte(FLOAT);
        out.putInt(Float.floatToRawIntBits(number));
      }
      case Double number -> {
        out.putByte(DOUBLE);
        out.putLong(Double.doubleToRawLongBits(number));
      }
      case String text -> {
        out.putByte(TEXT);
        out.putText(text);
      }
      case List<?> list -> {
        out.putByte(LIST);
        out.putInt(list.size());
        for (Object element : list) {
          write(out, element);
        }
      }
      case Map<?, ?> map -> {
        out.putByte(MAP);
        out.putInt(map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          out.putText((String) entry.getKey());
          write(out, entry.getValue());
        }
      }
      case boolean[] flags -> write(out, Tree.elementsOf(flags));
      default -> {
        Class<?> element = node.getClass().getComponentType();
        out.putByte(ARRAY + ELEMENTS.stream().map(ValueLayout::carrier).toList().indexOf(element));
        out.putInt(Array.getLength(node));
        out.put(memoryOf(node), 0, memoryOf(node).byteSize());
      }
    }
  }

  private static @Nullable Object read(BlockInput in, int depth) throws IOException {
    in.check(depth <= Tree.MAX_DEPTH + 1, "a value is nested too deep");
    int tag = in.getByte();
    return switch (tag) {
      case NULL -> null;
      case FALSE, TRUE -> Boolean.valueOf(tag == TRUE);
      case LONG -> Long.valueOf(in.getLong());
      case FLOAT -> Float.valueOf(Float.intBitsToFloat(in.getInt()));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(in.getLong()));
      case TEXT -> in.getText();
      case LIST, MAP -> container(in, tag, depth);
      case FORM -> formed(in, depth);
      default -> {
        in.check(tag < ARRAY + ELEMENTS.size(), "a value is of no known kind");
        ValueLayout element = ELEMENTS.get(tag - ARRAY);
        Object array =
            Array.newInstance(element.carrier(), in.getCount("elements", element.byteSize()));
        in.get(memoryOf(array), 0, memoryOf(array).byteSize());
        yield array;
      }
    };
  }

  private static Object container(BlockInput in, int tag, int depth) throws IOException {
    if (tag == LIST) {
      List<@Nullable Object> list = new ArrayList<>();
      for (int i = in.getCount("elements", 1); i > 0; i--) {
        list.add(read(in, depth + 1));
      }
      return list;
    }
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = in.getCount("entries", Integer.BYTES + 1); i > 0; i--) {
      map.put(in.getText(), read(in, depth + 1));
    }
    return map;
  }

  private static Object formed(BlockInput in, int depth) throws IOException {
    ContainerForm.Kind[] kinds = ContainerForm.Kind.values();
    int kind = in.getByte();
    int bits = in.getByte();
    int tag = in.getByte();
    in.check(
        kind >= 0
            && kind < kinds.length
            && bits >= 0
            && bits <= ContainerForm.MAX_BITS
            && (tag == LIST || tag == MAP),
        "a set or map is of no known form");
    // A table that has lost most of its entries takes far more memory than they take in the file.
    bits = in.takeAllowance(1L << bits) ? bits : 0;
    return Tree.formed(container(in, tag, depth), new ContainerForm(kinds[kind], bits));
  }

  private static MemorySegment memoryOf(Object array) {
    return switch (array) {
      case byte[] elements -> MemorySegment.ofArray(elements);
      case short[] elements -> MemorySegment.ofArray(elements);
      case char[] elements -> MemorySegment.ofArray(elements);
      case int[] elements -> MemorySegment.ofArray(elements);
      case long[] elements -> MemorySegment.ofArray(elements);
      case float[] elements -> MemorySegment.ofArray(elements);
      default -> MemorySegment.ofArray((double[]) array);
    };
  }
}
