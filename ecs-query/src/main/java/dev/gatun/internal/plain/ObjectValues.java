package dev.gatun.internal.plain;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Resource;
import dev.gatun.component.Transient;
import dev.gatun.error.GatunException;
import dev.gatun.error.StateError;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.spi.ComponentDescriptor;
import dev.gatun.spi.Descriptor;
import dev.gatun.spi.ResourceDescriptor;
import dev.gatun.state.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A world's codecs, and the one way in which its objects are saved and brought back. */
public final class ObjectValues {
  private static final ClassValue<Boolean> TRANSIENT =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.isAnnotationPresent(Transient.class);
        }
      };

  private final Map<Class<?>, Codec<?>> codecs = new HashMap<>();
  private final Map<Class<?>, RecordShape> shapes = new HashMap<>();
  private final Map<Module, MethodHandles.Lookup> lookups = new HashMap<>();

  public static boolean isTransient(Class<?> type) {
    return TRANSIENT.get(type);
  }

  /** Returns whether an object of the class can change only by being replaced. */
  public static boolean isImmutable(Class<?> type) {
    return Kinds.isImmutable(type);
  }

  public <T> void setCodec(Class<T> type, Codec<T> codec) {
    codecs.put(type, codec);
  }

  /** Returns what later changes cannot affect: a {@link Tree}, or the object if it is immutable. */
  public Object freeze(Object value, Class<?> declared) {
    return isImmutable(value.getClass()) ? value : toTree(value, declared);
  }

  /** Does the reverse of {@link #freeze}. Returns null if a tree does not suit the class at all. */
  public @Nullable Object thaw(Object frozen, Class<?> declared, Mismatches mismatches) {
    if (!(frozen instanceof Tree tree)) {
      return frozen;
    }
    Object fallback =
        codecs.containsKey(declared)
            ? null
            : switch (descriptorOf(declared)) {
              case ComponentDescriptor<?> component -> component.newDefault();
              case ResourceDescriptor<?> resource -> resource.newDefault();
              case null, default -> null;
            };
    return new TreeReader(this, mismatches)
        .read(tree.root(), declared, fallback, declared.getSimpleName());
  }

  public Tree toTree(Object value, Class<?> declared) {
    return toTree(value, declared, Long::valueOf);
  }

  /** Writes each entity field as the node that {@code entities} gives. */
  public Tree toTree(Object value, Class<?> declared, LongFunction<@Nullable Object> entities) {
    if (value instanceof Tree kept) {
      return kept;
    }
    return new Tree(
        new TreeWriter(this, entities).write(value, declared, FormerNames.nameOf(declared), 0));
  }

  boolean hasCodec(Class<?> type) {
    return codecs.containsKey(type);
  }

  @SuppressWarnings("unchecked")
  byte[] encode(Object value, Class<?> type) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      ((Codec<Object>) requireNonNull(codecs.get(type))).write(value, new DataOutputStream(bytes));
    } catch (IOException | RuntimeException e) {
      throw codecFailed(type, "write", e);
    }
    return bytes.toByteArray();
  }

  Object decode(byte[] bytes, Class<?> type) {
    try {
      Object value =
          requireNonNull(codecs.get(type))
              .read(new DataInputStream(new ByteArrayInputStream(bytes)));
      return requireNonNull(value, "The codec returned null");
    } catch (IOException | RuntimeException e) {
      throw codecFailed(type, "read", e);
    }
  }

  RecordShape shapeOf(Class<?> record) {
    RecordShape shape = shapes.get(record);
    if (shape == null) {
      Descriptor descriptor = descriptorOf(record);
      if (descriptor != null && descriptor.lookup().hasFullPrivilegeAccess()) {
        lookups.put(record.getModule(), descriptor.lookup());
      }
      shape = new RecordShape(record, lookups.get(record.getModule()));
      shapes.put(record, shape);
    }
    return shape;
  }

  static GatunException noCodec(String path, Class<?> type) {
    return StateError.NO_CODEC.exception(
        "%s cannot be saved or restored, as %s is not plain data. Call world.setCodec for it, or mark it @Transient."
            .formatted(path, type.getName()));
  }

  private static @Nullable Descriptor descriptorOf(Class<?> type) {
    if (type.isAnnotationPresent(Component.class)) {
      return ComponentType.of(type).descriptor();
    }
    return type.isAnnotationPresent(Resource.class)
        ? DescriptorLoader.find(type, Descriptor.class)
        : null;
  }

  public static GatunException codecFailed(Class<?> type, String verb, Exception cause) {
    return StateError.CODEC_FAILED.exception(
        "The codec of %s could not %s a value: %s. Let it read what it and its earlier versions write."
            .formatted(type.getName(), verb, cause),
        cause);
  }
}
