package dev.gatun.internal.plain;

import dev.gatun.error.GatunException;
import dev.gatun.error.StateError;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the records of one class apart, and makes them. */
final class RecordShape {
  private final Class<?> type;
  private final List<RecordComponent> components;
  private final List<MethodHandle> accessors = new ArrayList<>();
  private final MethodHandle constructor;

  /** {@code inside} is a lookup in the record's module, for one that the module does not open. */
  RecordShape(Class<?> type, MethodHandles.@Nullable Lookup inside) {
    this.type = type;
    this.components = List.of(type.getRecordComponents());
    try {
      MethodHandles.Lookup lookup =
          inside == null
              ? MethodHandles.publicLookup()
              : MethodHandles.privateLookupIn(type, inside);
      for (RecordComponent component : components) {
        Method accessor = component.getAccessor();
        accessor.trySetAccessible();
        accessors.add(lookup.unreflect(accessor));
      }
      Constructor<?> canonical =
          type.getDeclaredConstructor(
              components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
      canonical.trySetAccessible();
      this.constructor = lookup.unreflectConstructor(canonical).asFixedArity();
    } catch (ReflectiveOperationException e) {
      throw StateError.NO_CODEC.exception(
          "The module of %s hides it. Mark it @Resource, open its package, or give it a codec."
              .formatted(type.getName()),
          e);
    }
  }

  List<RecordComponent> components() {
    return components;
  }

  @Nullable Object get(Object record, int component) {
    try {
      return accessors.get(component).invoke(record);
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw failed("An accessor", e);
    }
  }

  Object make(@Nullable Object[] values) {
    try {
      return constructor.invokeWithArguments(values);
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
