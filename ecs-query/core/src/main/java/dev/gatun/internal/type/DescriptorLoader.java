package dev.gatun.internal.type;

import dev.gatun.error.ComponentError;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Layout;
import dev.gatun.spi.ArchetypeDescriptor;
import dev.gatun.spi.ComponentDescriptor;
import dev.gatun.spi.Descriptor;
import dev.gatun.spi.Descriptors;
import dev.gatun.spi.ResourceDescriptor;
import dev.gatun.spi.RowDescriptor;
import dev.gatun.spi.SystemDescriptor;
import org.jspecify.annotations.Nullable;

/** Finds a type's descriptor by the name of its generated class. */
public final class DescriptorLoader {
  private DescriptorLoader() {}

  /**
   * Returns the descriptor of this kind, or null if the processor made none.
   *
   * @throws GatunException if the generated code does not match this release or its source
   */
  public static <D extends Descriptor> @Nullable D find(Class<?> type, Class<D> kind) {
    String prefix = type.getPackageName().isEmpty() ? "" : type.getPackageName() + ".";
    Class<?> generated;
    try {
      generated =
          Class.forName(prefix + type.getSimpleName() + "_Descriptor", true, type.getClassLoader());
    } catch (ClassNotFoundException e) {
      return null;
    } catch (LinkageError e) {
      throw ComponentError.STALE_GENERATED_CODE.exception(recompile(type, "cannot be loaded"), e);
    }
    for (Descriptor descriptor : Descriptors.registeredBy(generated)) {
      if (kind.isInstance(descriptor) && type.equals(describedBy(descriptor))) {
        check(type, descriptor);
        return kind.cast(descriptor);
      }
    }
    return null;
  }

  /** Returns the layout of a descriptor that {@link #find} gave, as its record has it now. */
  public static Layout layoutOf(ComponentDescriptor<?> descriptor) {
    return new StaleCodeCheck(descriptor.type()).layoutOf(descriptor);
  }

  /** Refuses a descriptor that a newer release generated. */
  public static void checkContract(Class<?> type, Descriptor descriptor) {
    if (descriptor.contract() > Descriptor.CONTRACT) {
      throw ComponentError.STALE_GENERATED_CODE.exception(
          "The code generated for %s has contract %s, and this Gatun knows up to %s. Upgrade Gatun."
              .formatted(type.getName(), descriptor.contract(), Descriptor.CONTRACT));
    }
  }

  private static void check(Class<?> type, Descriptor descriptor) {
    checkContract(type, descriptor);
    if (descriptor instanceof ComponentDescriptor<?> component
        && component.fingerprint() != component.layout().fingerprint()) {
      throw ComponentError.STALE_GENERATED_CODE.exception(
          recompile(type, "was made for another layout than " + component.layout()));
    }
    new StaleCodeCheck(type).check(descriptor);
  }

  private static Class<?> describedBy(Descriptor descriptor) {
    return switch (descriptor) {
      case ComponentDescriptor<?> component -> component.type();
      case ArchetypeDescriptor<?> archetype -> archetype.type();
      case ResourceDescriptor<?> resource -> resource.type();
      case RowDescriptor<?> row -> row.type();
      case SystemDescriptor system -> system.method().getDeclaringClass();
    };
  }

  private static String recompile(Class<?> type, String fault) {
    return "The code generated for %s %s. Compile it again with the processor."
        .formatted(type.getName(), fault);
  }
}
