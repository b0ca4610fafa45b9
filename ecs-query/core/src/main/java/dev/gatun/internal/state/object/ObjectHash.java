package dev.gatun.internal.state.object;

import dev.gatun.error.StateError;
import dev.gatun.memory.bits.Hashes;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Hashes objects by value, alike in every JVM. What can be saved has the hash of its {@link Tree},
 * so a saved value that the program has not read counts as it will afterwards. Other objects count
 * by their fields. The order of a set or a map stays out, as it may depend on addresses, unless its
 * declared type promises one.
 */
public final class ObjectHash {
  private static final long NULL = 0;
  private static final int SHORT_TEXT = 64;
  private static final long KIND = text(Tree.KIND);
  private static final long VALUE = text(Tree.VALUE);

  /** The declared type of a tree's nodes. */
  private static final Class<?> NODE = Tree.class;

  private final ObjectValues values;
  private final HashGraph graph = new HashGraph();
  private final HashGraph.Node root = new HashGraph.Node();
  private final IdentityHashMap<Object, Value> met = new IdentityHashMap<>();
  private final ArrayDeque<Value> unvisited = new ArrayDeque<>();
  private Class<?> subject = Object.class;

  /** An object as one declared type sees it. */
  private static final class Value extends HashGraph.Node {
    final Object object;
    final Type type;

    /** The field that holds it, for an error. */
    final String place;

    @Nullable Value asOtherType;

    Value(Object object, Type type, String place) {
      this.object = object;
      this.type = type;
      this.place = place;
    }
  }

  public ObjectHash(ObjectValues values) {
    this.values = values;
  }

  public static long of(ObjectValues values, Object value, Class<?> declared) {
    ObjectHash hash = new ObjectHash(values);
    hash.add(0, value, declared);
    return hash.finish();
  }

  /** Adds an object or a tree under a key. The order of these calls does not matter. */
  public void add(long key, Object value, Class<?> declared) {
    subject = declared;
    if (value instanceof Tree tree) {
      add(root, key, tree.root(), NODE, "");
    } else {
      add(root, key, value, declared, "it");
    }
    while (!unvisited.isEmpty()) {
      Value next = unvisited.pop();
      visit(next);
      graph.close(next);
    }
  }

  public long finish() {
    graph.close(root);
    return graph.finish(root);
  }

  private void add(
      HashGraph.Node parent, long key, @Nullable Object part, Type type, String place) {
    Class<?> raw = DeclaredTypes.raw(type);
    if (part == null
        || ObjectValues.isTransient(raw)
        || (ObjectValues.isTransient(part.getClass()) && !values.hasCodec(raw))) {
      graph.add(parent, key, NULL);
    } else if (part instanceof Optional<?> optional && raw == Optional.class) {
      add(parent, key, optional.orElse(null), DeclaredTypes.element(type, 0), place);
    } else if (isLeaf(part, raw)) {
      graph.add(parent, key, leaf(part));
    } else {
      graph.add(parent, key, valueOf(part, type, place));
    }
  }

  private boolean isLeaf(Object part, Class<?> declared) {
    return (declared == NODE ? DeclaredTypes.isScalar(part.getClass()) : isScalar(declared))
        && !(part instanceof String text && text.length() > SHORT_TEXT);
  }

  private boolean isScalar(Class<?> declared) {
    return (DeclaredTypes.isScalar(declared) || declared.isEnum()) && !values.hasCodec(declared);
  }

  private Value valueOf(Object object, Type type, String place) {
    Value first = met.get(object);
    for (Value known = first; known != null; known = known.asOtherType) {
      if (known.type.equals(type)) {
        return known;
      }
    }
    Value value = new Value(object, type, place);
    value.asOtherType = first;
    met.put(object, value);
    unvisited.push(value);
    return value;
  }

  /** Adds the value's edges. The cases follow those of {@link TreeWriter}. */
  private void visit(Value value) {
    Object object = value.object;
    Class<?> raw = DeclaredTypes.raw(value.type);
    Class<?> actual = ObjectValues.classOf(object);
    if (raw != NODE && values.isNamed(actual, raw)) {
      addNamed(value, ObjectValues.nameOf(actual, raw), actual);
    } else if (values.hasCodec(raw)) {
      addPrimitives(value, values.encode(object, raw));
    } else if (object instanceof String text && (raw == NODE || raw == actual)) {
      graph.add(value, -1, text(text));
    } else if (raw == NODE || raw.isArray() || Containers.isPlain(raw)) {
      addElements(value);
    } else if (WorldHandles.isHandle(actual) || values.isOwner(object)) {
      graph.add(value, -1, NULL);
    } else if (raw != actual) {
      addSubtype(value, actual);
    } else if (raw.isRecord()) {
      RecordShape shape = RecordShape.of(raw);
      for (int i = 0; i < shape.components().size(); i++) {
        String name = shape.components().get(i).getName();
        add(value, text(name), shape.get(object, i), shape.typeOf(i), name);
      }
    } else {
      addFields(value);
    }
  }

  private void addNamed(Value value, String name, Class<?> type) {
    add(value, KIND, name, NODE, "");
    add(value, VALUE, value.object, type, value.place);
  }

  /** Which of the JDK's classes a list, set or map has is no part of its value. */
  private void addSubtype(Value value, Class<?> actual) {
    Class<?> type =
        switch (DeclaredTypes.isPlatform(actual) ? value.object : actual) {
          case Map<?, ?> _ -> Map.class;
          case Set<?> _ -> Set.class;
          case Collection<?> _ -> List.class;
          default -> actual;
        };
    addNamed(value, FormerNames.nameOf(type), type);
  }

  private void addFields(Value value) {
    Object standIn = ClassFields.standIn(value.object);
    if (standIn != null) {
      add(value, 0, standIn, Object.class, value.place);
      return;
    }
    List<ClassFields.Getter> fields = ClassFields.of(value.object.getClass());
    if (fields == null) {
      throw StateError.NO_CODEC.exception(
          "The state hash cannot read %s, as %s is a %s, which hides its state. Call world.setCodec for it, or mark it @Transient."
              .formatted(
                  FormerNames.nameOf(subject),
                  value.place,
                  value.object.getClass().isHidden()
                      ? "lambda"
                      : value.object.getClass().getName()));
    }
    for (ClassFields.Getter field : fields) {
      add(value, text(field.name()), field.get(value.object), field.type(), field.name());
    }
    if (value.object instanceof Collection || value.object instanceof Map) {
      addElements(value);
    }
  }

  private void addElements(Value value) {
    Object container = value.object;
    Type first = value.type.equals(NODE) ? NODE : DeclaredTypes.element(value.type, 0);
    boolean unordered = isUnordered(container, DeclaredTypes.raw(value.type));
    if (container instanceof Map<?, ?> map) {
      addEntries(value, map, first, unordered);
    } else if (container instanceof Collection || container instanceof Object[]) {
      long index = 0;
      for (Object element :
          container instanceof Object[] array ? Arrays.asList(array) : (Collection<?>) container) {
        add(value, unordered ? 0 : index++, element, first, value.place);
      }
    } else {
      addPrimitives(value, container);
    }
  }

  private static boolean isUnordered(Object container, Class<?> declared) {
    if (container instanceof Tree.Formed formed) {
      return formed.form().kind() != ContainerForm.Kind.SEQUENCED;
    }
    return (container instanceof Set || container instanceof Map)
        && (declared == NODE
            || !(Containers.isSequenced(declared) || Containers.hasOwnOrder(container)));
  }

  private void addEntries(Value value, Map<?, ?> map, Type keys, boolean unordered) {
    Type held = value.type.equals(NODE) ? NODE : DeclaredTypes.element(value.type, 1);
    boolean named = unordered && map.keySet().stream().allMatch(key -> nameOf(key, keys) != null);
    long index = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      String name = named ? nameOf(entry.getKey(), keys) : null;
      if (name != null) {
        add(value, text(name), entry.getValue(), held, value.place);
        continue;
      }
      HashGraph.Node pair = new HashGraph.Node();
      add(pair, 0, entry.getKey(), keys, value.place);
      add(pair, 1, entry.getValue(), held, value.place);
      graph.close(pair);
      graph.add(value, unordered ? 0 : index++, pair);
    }
  }

  /** Returns the text that a tree has for a key, or null if it has another node. */
  private @Nullable String nameOf(@Nullable Object key, Type type) {
    Class<?> raw = DeclaredTypes.raw(type);
    if (key instanceof Optional<?> optional && raw == Optional.class) {
      return nameOf(optional.orElse(null), DeclaredTypes.element(type, 0));
    } else if ((raw != NODE && !isScalar(raw)) || ObjectValues.isTransient(raw)) {
      return null;
    }
    return key instanceof Enum<?> constant
        ? constant.name()
        : key instanceof String name ? name : null;
  }

  private void addPrimitives(Value value, Object array) {
    switch (array) {
      case boolean[] all -> addEach(value, all.length, i -> flag(all[i]));
      case byte[] all -> addEach(value, all.length, i -> whole(all[i]));
      case short[] all -> addEach(value, all.length, i -> whole(all[i]));
      case char[] all -> addEach(value, all.length, i -> whole(all[i]));
      case int[] all -> addEach(value, all.length, i -> whole(all[i]));
      case long[] all -> addEach(value, all.length, i -> whole(all[i]));
      case float[] all -> addEach(value, all.length, i -> single(all[i]));
      case double[] all -> addEach(value, all.length, i -> real(all[i]));
      default -> throw new AssertionError(array.getClass());
    }
  }

  private void addEach(Value value, int length, IntToLongFunction hashes) {
    for (int i = 0; i < length; i++) {
      graph.add(value, i, hashes.applyAsLong(i));
    }
  }

  private static long leaf(Object value) {
    return switch (value) {
      case Float number -> single(number);
      case Double number -> real(number);
      case Number number -> whole(number.longValue());
      case Character character -> whole(character);
      case Boolean flag -> flag(flag);
      case Enum<?> constant -> word(constant.name());
      default -> word((String) value);
    };
  }

  /** Returns the hash of the node that long text gets, so that both ways agree. */
  private static long word(String text) {
    return HashGraph.hashOf(HashGraph.term(-1, text(text)));
  }

  private static long text(String text) {
    return Hashes.mix(3, text);
  }

  private static long whole(long number) {
    return HashGraph.term(-2, number);
  }

  private static long single(float number) {
    return HashGraph.term(-3, Float.floatToIntBits(number));
  }

  private static long real(double number) {
    return HashGraph.term(-4, Double.doubleToLongBits(number));
  }

  private static long flag(boolean flag) {
    return HashGraph.term(-5, flag ? 1 : 0);
  }
}
