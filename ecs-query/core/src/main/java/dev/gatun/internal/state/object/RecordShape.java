package dev.gatun.internal.state.object;

import dev.gatun.component.EntityId;
import dev.gatun.error.GatunException;
import dev.gatun.error.StateError;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the records of one class apart, and makes them. */
final class RecordShape {
  private static final ClassValue<RecordShape> SHAPES =
      new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
          return new RecordShape(type);
        }
      };

  private final Class<?> type;
  private final List<RecordComponent> components;
  private final MethodHandle[] accessors;
  private final Type[] types;
  private final boolean[] ids;
  private final MethodHandle constructor;

  private RecordShape(Class<?> type) {
    this.type = type;
    this.components = List.of(type.getRecordComponents());
    this.accessors = new MethodHandle[components.size()];
    this.types = new Type[components.size()];
    this.ids = new boolean[components.size()];
    try {
      MethodHandles.Lookup lookup = DeclaredTypes.lookupIn(type);
      for (int i = 0; i < accessors.length; i++) {
        Method accessor = components.get(i).getAccessor();
        accessor.trySetAccessible();
        accessors[i] = lookup.unreflect(accessor).asType(MethodType.genericMethodType(1));
        types[i] = components.get(i).getGenericType();
        ids[i] = components.get(i).isAnnotationPresent(EntityId.class);
      }
      Constructor<?> canonical =
          type.getDeclaredConstructor(
              components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
      canonical.trySetAccessible();
      this.constructor =
          lookup
              .unreflectConstructor(canonical)
              .asFixedArity()
              .asType(MethodType.genericMethodType(types.length))
              .asSpreader(Object[].class, types.length);
    } catch (ReflectiveOperationException e) {
      throw StateError.NO_CODEC.exception(
          "The module of %s hides it. Mark it @Resource, open its package, or give it a codec."
              .formatted(type.getName()),
          e);
    }
  }

  /** Throws if the record's module hides it. */
  static RecordShape of(Class<?> record) {
    return SHAPES.get(record);
  }

  static boolean isOpen(Class<?> record) {
    try {
      var _ = of(record);
      return true;
    } catch (GatunException hidden) {
      return false;
    }
  }

  List<RecordComponent> components() {
    return components;
  }

  Type typeOf(int component) {
    return types[component];
  }

  boolean holdsIds(int component) {
    return ids[component];
  }

  @Nullable Object get(Object record, int component) {
    try {
      return (Object) accessors[component].invokeExact(record);
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw failed("An accessor", e);
    }
  }

  @Nullable Object[] partsOf(Object record) {
    @Nullable Object[] parts = new Object[accessors.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = get(record, i);
    }
    return parts;
  }

  Object make(@Nullable Object[] values) {
    try {
      return (Object) constructor.invokeExact(values);
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw failed("The constructor", e);
    }
  }

  private GatunException failed(String what, Throwable cause) {
    return StateError.CODEC_FAILED.exception(
        "%s of %s threw %s. Let it accept the value, or give the type a codec."
            .formatted(what, type.getName(), cause),
        cause);
  }
}
