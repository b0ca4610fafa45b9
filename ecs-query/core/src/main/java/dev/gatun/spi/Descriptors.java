package dev.gatun.spi;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.access.ModuleLookups;
import dev.gatun.memory.bits.Internal;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Where generated classes hand in their descriptors. Initializing a class needs no access to it, so
 * this works for packages that a module neither exports nor opens.
 */
public final class Descriptors {
  private static final ClassValue<AtomicReference<List<Descriptor>>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected AtomicReference<List<Descriptor>> computeValue(Class<?> type) {
          return new AtomicReference<>(List.of());
        }
      };

  private Descriptors() {}

  /** Called once by the static initializer of a generated class. */
  public static void register(Class<?> generated, Descriptor... descriptors) {
    BY_CLASS.get(generated).set(List.of(descriptors));
    for (Descriptor descriptor : descriptors) {
      ModuleLookups.add(descriptor.lookup());
    }
  }

  /**
   * Returns what an initialized generated class registered.
   *
   * @hidden
   */
  @Internal
  public static List<Descriptor> registeredBy(Class<?> generated) {
    return requireNonNull(BY_CLASS.get(generated).get());
  }
}
