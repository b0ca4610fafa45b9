package dev.gatun.spi;

import dev.gatun.memory.bits.Internal;
import java.lang.invoke.MethodHandles;

/**
 * What the processor knows of one annotated element. Descriptors are immutable and thread-safe.
 *
 * <p>The descriptor of a type {@code p.Outer.Name} is the class {@code p.Name_Descriptor}, whose
 * static initializer passes it to {@link Descriptors#register}.
 */
public abstract sealed class Descriptor
    permits ComponentDescriptor,
        ArchetypeDescriptor,
        ResourceDescriptor,
        RowDescriptor,
        SystemDescriptor {
  /** The contract that this release's processor writes. All earlier ones are accepted too. */
  public static final int CONTRACT = 1;

  private final int contract;
  private final MethodHandles.Lookup lookup;

  Descriptor(int contract, MethodHandles.Lookup lookup) {
    this.contract = contract;
    this.lookup = lookup;
  }

  /**
   * Returns the contract that the generated code was written against.
   *
   * @hidden
   */
  @Internal
  public final int contract() {
    return contract;
  }

  /**
   * Returns a lookup in the user's package, so that the user's module need not open it.
   *
   * @hidden
   */
  @Internal
  public final MethodHandles.Lookup lookup() {
    return lookup;
  }
}
