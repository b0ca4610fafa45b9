package dev.gatun.component;

import dev.gatun.error.ComponentError;
import dev.gatun.error.GatunException;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.memory.bits.Internal;
import dev.gatun.spi.ComponentDescriptor;
import dev.gatun.spi.Cursor;
import dev.gatun.spi.Locator;
import dev.gatun.spi.ViewKind;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kind of component or event: that of an annotated class, or one defined at run time. Immutable,
 * and usable in any number of worlds.
 *
 * {@snippet :
 * Layout layout = Layout.builder().add("points", FieldType.INT).build();
 * ComponentType<Struct> mana = ComponentType.builder("Mana", layout).build();
 * long wizard = world.spawn(mana.newStruct().set("points", 40));
 * }
 *
 * @param <T> its values: the annotated class, or {@link Struct}
 */
public final class ComponentType<T> {
  private static final ClassValue<ComponentType<?>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected ComponentType<?> computeValue(Class<?> type) {
          return load(type);
        }
      };

  private final Class<T> valueClass;
  private final @Nullable ComponentDescriptor<T> descriptor;
  private final String name;
  private final long stableId;
  private final Layout layout;
  private final Storage storage;
  private final boolean tracked;
  private final int backlog;
  private final boolean bounded;
  private final Supplier<List<ComponentType<?>>> requirements;
  private final Consumer<Struct> defaults;
  private final @Nullable ArchetypeType<?> archetype;

  private ComponentType(
      Class<T> valueClass, @Nullable ComponentDescriptor<T> descriptor, Builder parts) {
    this.valueClass = valueClass;
    this.descriptor = descriptor;
    this.name = parts.name;
    this.stableId = TypeNames.stableId(parts.name, parts.id);
    this.layout = parts.layout;
    this.storage = parts.storage;
    this.tracked = parts.tracked;
    this.backlog = parts.backlog;
    this.bounded = parts.bounded;
    this.requirements = parts.requirements;
    this.defaults = parts.defaults;
    this.archetype = parts.archetype;
  }

  /**
   * Returns the type of a class marked {@link Component} or {@link Event}.
   *
   * @throws GatunException if it is neither, or has no generated code
   */
  @SuppressWarnings("unchecked")
  public static <T> ComponentType<T> of(Class<T> type) {
    return (ComponentType<T>) BY_CLASS.get(type);
  }

  /** Starts to define a component at run time. It is split unless the builder says otherwise. */
  public static Builder builder(String name, Layout layout) {
    return new Builder(name, layout);
  }

  /**
   * Returns a stand-in for a heap component that a save holds and the program lacks. Its values are
   * kept and saved again, but cannot be read.
   *
   * @hidden
   */
  @Internal
  public static ComponentType<Struct> unknownHeap(String name, long id, boolean tracked) {
    Builder parts = builder(name, Layout.EMPTY).stableId(id);
    parts.storage = Storage.HEAP;
    parts.tracked = tracked;
    return parts.build();
  }

  static ComponentType<Struct> tagOf(ArchetypeType<?> archetype, String name, long id) {
    Builder parts = builder(name, Layout.EMPTY).stableId(id);
    parts.archetype = archetype;
    return parts.build();
  }

  private static <T> ComponentType<T> load(Class<T> type) {
    ComponentDescriptor<?> found = BuiltInTag.of(type);
    if (found == null) {
      found = DescriptorLoader.find(type, ComponentDescriptor.class);
    }
    Component component = type.getAnnotation(Component.class);
    Event event = type.getAnnotation(Event.class);
    if (found == null || (component == null && event == null)) {
      throw TypeNames.notRegistered(type, event == null ? Component.class : Event.class);
    }
    Builder parts = builder(TypeNames.qualified(type), DescriptorLoader.layoutOf(found));
    parts.storage = found.storage();
    parts.tracked = found.isTracked();
    if (component != null) {
      parts.id = component.stableId();
      // Resolved late, as components may require each other.
      parts.requirements =
          () -> Stream.of(component.requires()).<ComponentType<?>>map(ComponentType::of).toList();
    } else if (event != null) {
      parts.id = event.stableId();
      // A class file holds no defaults, so classes from every release say whether they chose one.
      parts = event.backlog() == 0 ? parts.event() : parts.event(event.backlog());
    }
    @SuppressWarnings("unchecked") // The loader matched the descriptor's type.
    ComponentDescriptor<T> descriptor = (ComponentDescriptor<T>) found;
    return new ComponentType<>(type, descriptor, parts);
  }

  /** Returns the qualified name, which is the type's identity. */
  public String name() {
    return name;
  }

  /** Returns the name after its last dot. */
  public String shortName() {
    return TypeNames.simple(name);
  }

  /** Returns the id that was pinned, or else derived from the name. */
  public long stableId() {
    return stableId;
  }

  /** Returns the class of the values. */
  public Class<T> valueClass() {
    return valueClass;
  }

  /** Returns the leaf fields. Tags and heap components have none. */
  public Layout layout() {
    return layout;
  }

  /** Returns where the values live. */
  public Storage storage() {
    return storage;
  }

  /** Returns whether added and changed filters are exact for each entity. */
  public boolean isTracked() {
    return tracked;
  }

  /** Returns whether this is an event, which is sent and never added to an entity. */
  public boolean isEvent() {
    return backlog > 0;
  }

  /** Returns whether this is an event with a backlog of its own, past which the oldest go. */
  public boolean hasBacklog() {
    return bounded;
  }

  /**
   * Returns how many unread events are kept for any reader, or zero for a component. Unless {@link
   * #hasBacklog}, more are kept for readers that are in use.
   */
  public int backlog() {
    return backlog;
  }

  /** Returns the components that this one directly requires. */
  public List<ComponentType<?>> requirements() {
    return requirements.get();
  }

  /** Returns the archetype whose hidden tag this is, or null. */
  public @Nullable ArchetypeType<?> archetype() {
    return archetype;
  }

  /**
   * Returns the generated code of an annotated class, or null.
   *
   * @hidden
   */
  @Internal
  public @Nullable ComponentDescriptor<T> descriptor() {
    return descriptor;
  }

  /** Calls the default factory. It is empty for a class with no {@link Default} method. */
  public Optional<T> newDefault() {
    if (descriptor != null) {
      return Optional.ofNullable(descriptor.newDefault());
    }
    return Optional.of(valueClass.cast(newStruct()));
  }

  /**
   * Returns a value whose fields are handled by name. They are zero, apart from the defaults of a
   * type defined at run time.
   *
   * @throws GatunException for a heap component, which has no fields
   */
  public Struct newStruct() {
    if (storage == Storage.HEAP) {
      throw ComponentError.WRONG_STORAGE.exception(
          "%s is a heap component, which has no fields. Use its object.".formatted(name));
    }
    Struct struct = new Struct(this);
    defaults.accept(struct);
    return struct;
  }

  @Override
  public String toString() {
    return shortName();
  }

  /** Defines a component at run time. */
  public static final class Builder {
    private final String name;
    private final Layout layout;
    private Storage storage = Storage.SPLIT;
    private boolean tracked;
    private long id;
    private int backlog;
    private boolean bounded;
    private Supplier<List<ComponentType<?>>> requirements = List::of;
    private Consumer<Struct> defaults = struct -> {};
    private @Nullable ArchetypeType<?> archetype;

    private Builder(String name, Layout layout) {
      if (name.isBlank()) {
        throw ComponentError.BAD_VALUE.exception("A component's name is blank. Give it one.");
      }
      this.name = name;
      this.layout = layout;
    }

    /** Sets where the values live. Only a class can be on the heap. */
    public Builder storage(Storage storage) {
      if (storage == Storage.HEAP) {
        throw ComponentError.WRONG_STORAGE.exception(
            "%s is defined from fields, so it cannot be on the heap. Use sparse storage."
                .formatted(name));
      }
      this.storage = storage;
      return this;
    }

    /** Makes added and changed filters exact for each entity. */
    public Builder tracked() {
      this.tracked = true;
      return this;
    }

    /** Pins the stable id. */
    public Builder stableId(long id) {
      this.id = id;
      return this;
    }

    /** Sets the components that are added with this one. */
    public Builder requires(ComponentType<?>... components) {
      List<ComponentType<?>> copy = List.of(components);
      this.requirements = () -> copy;
      return this;
    }

    /** Sets what fills in a new value's fields, which start as zero. */
    public Builder defaults(Consumer<Struct> defaults) {
      this.defaults = defaults;
      return this;
    }

    /** Makes the type an event, whose queue grows for the readers that are in use. */
    public Builder event() {
      this.backlog = Event.DEFAULT_BACKLOG;
      this.bounded = false;
      this.storage = Storage.PACKED;
      return this;
    }

    /** Makes the type an event, of which so many may wait unread before the oldest are dropped. */
    public Builder event(int backlog) {
      if (backlog < 1 || backlog > 1 << 30) {
        throw ComponentError.BAD_VALUE.exception(
            "%s has a backlog of %s. Use 1 to %s.".formatted(name, backlog, 1 << 30));
      }
      this.backlog = backlog;
      this.bounded = true;
      this.storage = Storage.PACKED;
      return this;
    }

    /** Returns the type. */
    public ComponentType<Struct> build() {
      return new ComponentType<>(Struct.class, null, this);
    }
  }

  /** The descriptor of a tag that the engine declares itself, and that has no views. */
  private static final class BuiltInTag<T> extends ComponentDescriptor<T> {
    private final T value;

    private BuiltInTag(Class<T> type, T value) {
      super(CONTRACT, MethodHandles.publicLookup(), type, Layout.EMPTY, Storage.SPLIT);
      this.value = value;
    }

    static @Nullable ComponentDescriptor<?> of(Class<?> type) {
      if (type == Disabled.class) {
        return new BuiltInTag<>(Disabled.class, new Disabled());
      }
      return type == Prefab.class ? new BuiltInTag<>(Prefab.class, new Prefab()) : null;
    }

    @Override
    public long fingerprint() {
      return Layout.EMPTY.fingerprint();
    }

    @Override
    public T read(Cursor cursor) {
      return value;
    }

    @Override
    public void write(Cursor cursor, T value) {}

    @Override
    public Object newView(ViewKind kind, Cursor cursor) {
      throw new AssertionError("No view class names a built-in tag");
    }

    @Override
    public Object newLookup(boolean mutable, Locator locator) {
      throw new AssertionError("No view class names a built-in tag");
    }
  }
}
