package dev.gatun.internal.state.object;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Resource;
import dev.gatun.component.Transient;
import dev.gatun.error.GatunException;
import dev.gatun.error.StateError;
import dev.gatun.spi.ComponentDescriptor;
import dev.gatun.spi.ResourceDescriptor;
import dev.gatun.state.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A world's codecs, and the one way in which its objects are saved, brought back and copied. */
public final class ObjectValues {
  private static final ClassValue<Boolean> TRANSIENT =
      DeclaredTypes.cached(type -> type.isAnnotationPresent(Transient.class));

  private final Map<Class<?>, Codec<?>> codecs = new HashMap<>();

  /** The classes that a tree may name, as no file loads one. Reading a world can add to them. */
  private final Set<Class<?>> subtypes = ConcurrentHashMap.newKeySet();

  private @Nullable Object owner;

  public static boolean isTransient(Class<?> type) {
    return TRANSIENT.get(type);
  }

  /** Returns whether an object of the class can change only by being replaced. */
  public static boolean isImmutable(Class<?> type) {
    return DeclaredTypes.isImmutable(type);
  }

  /** Returns the class of a value, which for a constant with a body is its enum. */
  public static Class<?> classOf(Object value) {
    return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
  }

  /** Names the world, to which its own objects may refer. */
  public void belongTo(Object world) {
    owner = world;
  }

  public <T> void setCodec(Class<T> type, Codec<T> codec) {
    codecs.put(type, codec);
    subtypes.add(type);
  }

  /** Lets objects of the class be saved and read where one of its supertypes is declared. */
  public void addSubtype(Class<?> type) {
    subtypes.add(type);
  }

  /** Returns the name of the tree's own class if it has one that this world cannot resolve. */
  public @Nullable String unknownSubtype(Tree tree, Class<?> declared) {
    return tree.root() instanceof Map<?, ?> node
            && node.get(Tree.KIND) instanceof String name
            && name.contains(".")
            && !Containers.isPlain(declared)
            && subtypeNamed(name, declared) == null
        ? name
        : null;
  }

  /** Returns what later changes cannot affect: a {@link Tree}, or the object if it is immutable. */
  public Object freeze(Object value, Class<?> declared, @Nullable SharedObjects sharing) {
    return isImmutable(value.getClass())
        ? value
        : new TreeWriter(this, Long::valueOf, sharing).write(value, declared);
  }

  /**
   * Returns the object of a tree from a file, or null if the tree does not suit the class at all.
   */
  public @Nullable Object thaw(Object tree, Class<?> declared, Mismatches mismatches) {
    return thaw(tree, declared, mismatches, null);
  }

  /** Does the reverse of {@link #freeze}. */
  public @Nullable Object thaw(
      Object frozen, Class<?> declared, Mismatches mismatches, @Nullable SharedObjects sharing) {
    if (!(frozen instanceof Tree tree)) {
      return frozen;
    }
    Object fallback =
        codecs.containsKey(declared)
            ? null
            : switch (DeclaredTypes.descriptorOf(declared)) {
              case ComponentDescriptor<?> component -> component.newDefault();
              case ResourceDescriptor<?> resource -> resource.newDefault();
              case null, default -> null;
            };
    return new TreeReader(this, mismatches, sharing)
        .read(tree.root(), declared, fallback, declared.getSimpleName());
  }

  /** Returns a value for another entity, which shares no mutable plain data with this one. */
  public Object copy(Object value, Class<?> declared) {
    return copy(value, declared, LongUnaryOperator.identity());
  }

  /** Returns such a copy with its entity fields remapped. */
  public Object copy(Object value, Class<?> declared, LongUnaryOperator ids) {
    return DeclaredTypes.isShareable(value.getClass())
        ? value
        : new Copier(this, ids).copy(value, declared);
  }

  /** Copies the mutable plain data in a default, as its factory may return a constant. */
  public static Object copyOfDefault(Object value) {
    return isImmutable(value.getClass())
        ? value
        : new Copier(null, LongUnaryOperator.identity()).copy(value, value.getClass());
  }

  /** Returns false if no value of the class can hold an entity field that can be remapped. */
  public static boolean mayHoldIds(Class<?> declared) {
    return DeclaredTypes.mayHoldIds(declared);
  }

  /** Remaps entity fields. Only what leads to a changed id is made anew, and the rest is shared. */
  public static Object replaceIds(Object value, LongUnaryOperator ids) {
    return new Copier(null, ids).remap(value);
  }

  public Tree toTree(Object value, Class<?> declared) {
    return toTree(value, declared, Long::valueOf);
  }

  /** Writes each entity field as the node that {@code entities} gives. */
  public Tree toTree(Object value, Class<?> declared, LongFunction<@Nullable Object> entities) {
    return value instanceof Tree kept
        ? kept
        : new TreeWriter(this, entities, null).write(value, declared);
  }

  boolean isOwner(Object value) {
    return owner != null && owner.equals(value);
  }

  boolean hasCodec(Class<?> type) {
    return codecs.containsKey(type);
  }

  @SuppressWarnings("unchecked")
  byte[] encode(Object value, Class<?> type) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      Codec<Object> codec = (Codec<Object>) requireNonNull(codecs.get(type));
      // Several threads may read a world at once, and a codec need not expect that.
      synchronized (codec) {
        codec.write(value, new DataOutputStream(bytes));
      }
    } catch (IOException | RuntimeException e) {
      throw codecFailed(type, "write", e);
    }
    return bytes.toByteArray();
  }

  Object decode(byte[] bytes, Class<?> type) {
    try {
      Codec<?> codec = requireNonNull(codecs.get(type));
      synchronized (codec) {
        Object value = codec.read(new DataInputStream(new ByteArrayInputStream(bytes)));
        return requireNonNull(value, "The codec returned null");
      }
    } catch (IOException | RuntimeException e) {
      throw codecFailed(type, "read", e);
    }
  }

  /**
   * Returns whether a value is saved with the name of its class, which differs from the declared.
   */
  boolean isNamed(Class<?> actual, Class<?> declared) {
    if (actual == declared || declared.isPrimitive()) {
      return false;
    } else if (hasCodec(actual)) {
      return !Containers.isPlain(declared) || hasCodec(declared);
    }
    return !hasCodec(declared)
        && (DeclaredTypes.isVariant(actual, declared)
            || (subtypes.contains(actual) && declared.isAnnotationPresent(Resource.class)));
  }

  static String nameOf(Class<?> actual, Class<?> declared) {
    return DeclaredTypes.isVariant(actual, declared)
        ? actual.getSimpleName()
        : FormerNames.nameOf(actual);
  }

  /** Returns the class that a node names in place of the declared one, or null. */
  @Nullable Class<?> subtypeIn(Object node, Class<?> declared) {
    return (!Containers.isPlain(declared) || hasCodec(declared))
            && node instanceof Map<?, ?> named
            && named.get(Tree.KIND) instanceof String name
        ? subtypeNamed(name, declared)
        : null;
  }

  /** Returns the class that {@link #nameOf} gave this name, or null. */
  public @Nullable Class<?> subtypeNamed(String name, Class<?> declared) {
    for (Class<?> type : DeclaredTypes.variants(declared)) {
      if (type.getSimpleName().equals(name) || FormerNames.of(type).contains(name)) {
        return type;
      }
    }
    return subtypes.stream()
        .filter(type -> declared.isAssignableFrom(type) && FormerNames.isOrWas(type, name))
        .findFirst()
        .orElse(null);
  }

  static GatunException noCodec(String path, Class<?> type) {
    return StateError.NO_CODEC.exception(
        "%s cannot be saved or restored, as %s is not plain data. Call world.setCodec for it, or mark it @Transient."
            .formatted(path, type.getName()));
  }

  public static GatunException codecFailed(Class<?> type, String verb, Exception cause) {
    return StateError.CODEC_FAILED.exception(
        "The codec of %s could not %s a value: %s. Let it read what it and its earlier versions write."
            .formatted(type.getName(), verb, cause),
        cause);
  }
}
