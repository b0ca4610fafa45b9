package dev.gatun.component;

import dev.gatun.error.GatunException;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.memory.bits.Internal;
import dev.gatun.spi.ArchetypeDescriptor;
import java.util.List;

/**
 * What a record marked {@link Archetype} declares. Immutable, and usable in any number of worlds.
 *
 * @param <A> the record
 */
public final class ArchetypeType<A> {
  private static final ClassValue<ArchetypeType<?>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected ArchetypeType<?> computeValue(Class<?> type) {
          ArchetypeDescriptor<?> descriptor =
              DescriptorLoader.find(type, ArchetypeDescriptor.class);
          Archetype annotation = type.getAnnotation(Archetype.class);
          if (descriptor == null || annotation == null) {
            throw TypeNames.notRegistered(type, Archetype.class);
          }
          return new ArchetypeType<>(descriptor, annotation.stableId());
        }
      };

  private final ArchetypeDescriptor<A> descriptor;
  private final List<ComponentType<?>> components;
  private final ComponentType<Struct> tag;

  private ArchetypeType(ArchetypeDescriptor<A> descriptor, long id) {
    this.descriptor = descriptor;
    this.components =
        descriptor.parts().stream()
            .<ComponentType<?>>map(part -> ComponentType.of(part.component()))
            .toList();
    this.tag = ComponentType.tagOf(this, TypeNames.qualified(descriptor.type()), id);
  }

  /**
   * Returns the type of a record marked {@link Archetype}.
   *
   * @throws GatunException if it is not, or has no generated code
   */
  @SuppressWarnings("unchecked")
  public static <A> ArchetypeType<A> of(Class<A> type) {
    return (ArchetypeType<A>) BY_CLASS.get(type);
  }

  /** Returns the qualified name. */
  public String name() {
    return tag.name();
  }

  /** Returns the id that was pinned, or else derived from the name. */
  public long stableId() {
    return tag.stableId();
  }

  /** Returns the record's class. */
  public Class<A> valueClass() {
    return descriptor.type();
  }

  /** Returns all of the components, optional ones and those of nested archetypes included. */
  public List<ComponentType<?>> components() {
    return components;
  }

  /** Returns whether every entity of this archetype has the component. */
  public boolean promises(ComponentType<?> component) {
    int part = components.indexOf(component);
    return part >= 0 && !descriptor.parts().get(part).optional();
  }

  /** Returns whether the other archetype is inside this one, at any depth. */
  public boolean nests(ArchetypeType<?> other) {
    return descriptor.nested().contains(other.valueClass());
  }

  /** Returns the hidden tag that marks the entities. It cannot be added or removed by itself. */
  public ComponentType<?> tag() {
    return tag;
  }

  /**
   * Returns the generated code.
   *
   * @hidden
   */
  @Internal
  public ArchetypeDescriptor<A> descriptor() {
    return descriptor;
  }

  @Override
  public String toString() {
    return tag.shortName();
  }
}
