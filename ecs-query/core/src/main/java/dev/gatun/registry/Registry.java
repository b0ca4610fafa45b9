package dev.gatun.registry;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Archetype;
import dev.gatun.component.ArchetypeType;
import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Default;
import dev.gatun.component.Disabled;
import dev.gatun.component.Event;
import dev.gatun.component.Prefab;
import dev.gatun.component.Resource;
import dev.gatun.error.ComponentError;
import dev.gatun.error.GatunException;
import dev.gatun.internal.storage.ShortNames;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.schedule.SystemAccess;
import dev.gatun.spi.ResourceDescriptor;
import dev.gatun.spi.SystemDescriptor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Every annotated component, event, archetype, resource and system that some class loaders see.
 * Immutable and thread-safe. Worlds do not need one: it is for tools, editors and plug-ins.
 *
 * <p>Lists are in the order of qualified names, whatever the order of the jars. The systems of one
 * class are in the order of their declaration.
 *
 * <p>A lookup takes a qualified name, or any ending of one that is unique, such as {@code Position}
 * or {@code Physics.move}. It throws a {@link GatunException} if none or several fit.
 *
 * {@snippet :
 * Registry registry = Registry.discover();
 * Layout fields = registry.component("Position").layout();
 * }
 */
public final class Registry {
  private final NameIndex<ComponentType<?>> components = new NameIndex<>("component");
  private final NameIndex<ComponentType<?>> events = new NameIndex<>("event");
  private final NameIndex<ArchetypeType<?>> archetypes = new NameIndex<>("archetype");
  private final NameIndex<Class<?>> resources = new NameIndex<>("resource");
  private final NameIndex<SystemDescriptor> systems = new NameIndex<>("system");
  private final Map<Long, ComponentType<?>> byStableId = new HashMap<>();

  private Registry(List<Class<?>> types) {
    for (Class<?> type : types) {
      if (type.isAnnotationPresent(Component.class) || type.isAnnotationPresent(Event.class)) {
        ComponentType<?> component = ComponentType.of(type);
        (component.isEvent() ? events : components).add(component.name(), component);
        claimId(component);
      } else if (type.isAnnotationPresent(Archetype.class)) {
        ArchetypeType<?> archetype = ArchetypeType.of(type);
        archetypes.add(archetype.name(), archetype);
        claimId(archetype.tag());
      } else if (type.isAnnotationPresent(Resource.class)) {
        resources.add(type.getCanonicalName(), type);
      }
      for (SystemDescriptor system : Discovery.systems(type)) {
        systems.add(type.getCanonicalName() + "." + system.method().getName(), system);
      }
    }
  }

  /**
   * Searches the class path and the module path, through the thread's context class loader.
   *
   * @throws GatunException if two types have one stable id, or generated code is out of date
   */
  public static Registry discover() {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    return discover(context == null ? ClassLoader.getSystemClassLoader() : context);
  }

  /** Searches these loaders and their parents, and fails as {@link #discover()} does. */
  public static Registry discover(ClassLoader first, ClassLoader... others) {
    return new Registry(
        Discovery.types(Stream.concat(Stream.of(first), Stream.of(others)).toList()));
  }

  /** Returns the components, with the built-in {@link Disabled} and {@link Prefab}. */
  public List<ComponentType<?>> components() {
    return components.all();
  }

  /** Returns the component with this name. */
  public ComponentType<?> component(String name) {
    return components.get(name);
  }

  /** Returns the events. */
  public List<ComponentType<?>> events() {
    return events.all();
  }

  /** Returns the event with this name. */
  public ComponentType<?> event(String name) {
    return events.get(name);
  }

  /** Returns the archetypes. */
  public List<ArchetypeType<?>> archetypes() {
    return archetypes.all();
  }

  /** Returns the archetype with this name. */
  public ArchetypeType<?> archetype(String name) {
    return archetypes.get(name);
  }

  /** Returns the component, event or archetype's tag that has this stable id. */
  public Optional<ComponentType<?>> findById(long stableId) {
    return Optional.ofNullable(byStableId.get(stableId));
  }

  /** Returns the classes marked {@link Resource}. */
  public List<Class<?>> resources() {
    return resources.all();
  }

  /** Returns the resource with this name. */
  public Class<?> resource(String name) {
    return resources.get(name);
  }

  /** Calls a resource's {@link Default} method. The result is empty if it has none. */
  public <T> Optional<T> newDefault(Class<T> resource) {
    ResourceDescriptor<?> descriptor = DescriptorLoader.find(resource, ResourceDescriptor.class);
    Object value = descriptor == null ? null : descriptor.newDefault();
    return Optional.ofNullable(value).map(resource::cast);
  }

  /** Returns the systems, ready to be added to a schedule. */
  public List<SystemDescriptor> systems() {
    return systems.all();
  }

  /** Returns the system with this name, which ends in that of its method. */
  public SystemDescriptor system(String name) {
    return systems.get(name);
  }

  /** Returns what the system with this name reads and writes. */
  public SystemAccess access(String system) {
    return SystemAccess.of(system(system));
  }

  private void claimId(ComponentType<?> type) {
    ComponentType<?> rival = byStableId.putIfAbsent(type.stableId(), type);
    if (rival != null) {
      throw ComponentError.TYPE_COLLISION.exception(
          "%s and %s have the same stable id, %s. Pin another for one of them."
              .formatted(rival.name(), type.name(), type.stableId()));
    }
  }

  /** Things of one kind, found by qualified name or by a unique ending of one. */
  private static final class NameIndex<T> {
    private final String kind;
    private final Map<String, T> byName = new LinkedHashMap<>();

    /** The qualified names, by what follows their last dot. */
    private final Map<String, List<String>> bySimpleName = new HashMap<>();

    NameIndex(String kind) {
      this.kind = kind;
    }

    void add(String name, T value) {
      if (byName.putIfAbsent(name, value) != null) {
        throw ComponentError.TYPE_COLLISION.exception(
            "Two class loaders define the %s %s. Load it once, or make a registry for each."
                .formatted(kind, name));
      }
      bySimpleName.computeIfAbsent(simple(name), _ -> new ArrayList<>(1)).add(name);
    }

    List<T> all() {
      return List.copyOf(byName.values());
    }

    T get(String name) {
      T exact = byName.get(name);
      if (exact != null) {
        return exact;
      }
      List<String> matches =
          bySimpleName.getOrDefault(simple(name), List.of()).stream()
              .filter(qualified -> qualified.endsWith("." + name))
              .toList();
      matches = ShortNames.preferred(matches, qualified -> qualified);
      if (matches.size() == 1) {
        return requireNonNull(byName.get(matches.getFirst()));
      }
      if (!matches.isEmpty()) {
        throw ComponentError.UNKNOWN_NAME.exception(
            "The %s name %s fits %s. Use the qualified name."
                .formatted(kind, name, String.join(" and ", matches)));
      }
      List<String> near =
          byName.keySet().stream()
              .filter(each -> simple(each).equalsIgnoreCase(simple(name)))
              .toList();
      throw ComponentError.UNKNOWN_NAME.exception(
          "No %s is named %s. %s"
              .formatted(
                  kind,
                  name,
                  near.isEmpty()
                      ? "Check that it is annotated, and was compiled with the processor."
                      : "Use " + String.join(" or ", near) + "."));
    }

    private static String simple(String name) {
      return name.substring(name.lastIndexOf('.') + 1);
    }
  }
}
