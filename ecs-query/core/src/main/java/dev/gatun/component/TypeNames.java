package dev.gatun.component;

import dev.gatun.error.ComponentError;
import dev.gatun.error.GatunException;
import dev.gatun.memory.bits.Hashes;

/** The names and stable ids of types, and the error for a class that has no descriptor. */
final class TypeNames {
  private TypeNames() {}

  static String qualified(Class<?> type) {
    String canonical = type.getCanonicalName();
    return canonical == null ? type.getName() : canonical;
  }

  static String simple(String qualified) {
    return qualified.substring(qualified.lastIndexOf('.') + 1);
  }

  /** A derived id has 53 bits, like an entity, so that it survives Lua and JSON. */
  static long stableId(String name, long pinned) {
    return pinned != 0 ? pinned : Math.max(1, Hashes.mix(0, name) >>> 11);
  }

  static GatunException notRegistered(
      Class<?> type, Class<? extends java.lang.annotation.Annotation> annotation) {
    String remedy =
        type.isAnnotationPresent(annotation)
            ? "has no generated code. Put ecs-codegen on the compiler's annotation processor path."
            : "is not marked @%s. Annotate it, or pass another type."
                .formatted(annotation.getSimpleName());
    return ComponentError.NOT_REGISTERED.exception(qualified(type) + " " + remedy);
  }
}
