package dev.gatun.registry;

import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.error.ComponentError;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.spi.Descriptor;
import dev.gatun.spi.Descriptors;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.EachChunk;
import dev.gatun.system.Once;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Loads the types that markers name, and passes over markers that an earlier build left. */
final class Discovery {
  private Discovery() {}

  /** Returns the marked types in the order of their names. */
  static List<Class<?>> types(List<ClassLoader> loaders) {
    Set<Class<?>> types = new LinkedHashSet<>(List.of(Disabled.class, Prefab.class));
    for (ClassLoader loader : loaders) {
      try {
        Markers.of(loader).forEach(name -> load(name, loader).ifPresent(types::add));
      } catch (IOException e) {
        throw ComponentError.NOT_REGISTERED.exception(
            "A META-INF/gatun folder cannot be read: %s. Repair the jar or folder."
                .formatted(e.getMessage()),
            e);
      }
    }
    return types.stream().sorted(Comparator.comparing(Class::getCanonicalName)).toList();
  }

  /** Returns the systems of a class in the order of their declaration. */
  static List<SystemDescriptor> systems(Class<?> owner) {
    String prefix = owner.getPackageName().isEmpty() ? "" : owner.getPackageName() + ".";
    try {
      long declared = Stream.of(owner.getDeclaredMethods()).filter(Discovery::isSystem).count();
      if (declared == 0) {
        return List.of();
      }
      Class<?> generated =
          Class.forName(prefix + owner.getSimpleName() + "Systems", true, owner.getClassLoader());
      List<SystemDescriptor> systems = new ArrayList<>();
      for (Descriptor descriptor : Descriptors.registeredBy(generated)) {
        DescriptorLoader.checkContract(owner, descriptor);
        if (descriptor instanceof SystemDescriptor system && isSystem(system.method())) {
          systems.add(system);
        }
      }
      if (systems.size() != declared) {
        throw ComponentError.STALE_GENERATED_CODE.exception(outOfDate(owner.getName()));
      }
      return systems;
    } catch (ClassNotFoundException | LinkageError e) {
      throw ComponentError.STALE_GENERATED_CODE.exception(outOfDate(owner.getName()), e);
    }
  }

  private static boolean isSystem(Method method) {
    return !method.isBridge()
        && Stream.of(Each.class, EachChunk.class, Once.class).anyMatch(method::isAnnotationPresent);
  }

  private static Optional<Class<?>> load(String name, ClassLoader loader) {
    Class<?> type;
    try {
      type = Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    } catch (LinkageError e) {
      throw ComponentError.STALE_GENERATED_CODE.exception(outOfDate(name), e);
    }
    try {
      return type.getCanonicalName() == null ? Optional.empty() : Optional.of(type);
    } catch (IncompatibleClassChangeError | NoClassDefFoundError e) {
      // The file of a nested class outlives its source, and its outer class then disowns it.
      return Optional.empty();
    }
  }

  private static String outOfDate(String type) {
    return "%s does not match its generated code, or needs a class that is missing. Compile it again with the processor."
        .formatted(type);
  }
}
