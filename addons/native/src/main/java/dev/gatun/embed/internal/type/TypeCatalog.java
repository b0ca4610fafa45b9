package dev.gatun.embed.internal.type;

import dev.gatun.component.ComponentType;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.ctext.FieldParser;
import dev.gatun.error.ComponentError;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import dev.gatun.internal.addon.Engine;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.ShortNames;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.registry.Registry;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The types of one world that C has defined or found. Thread-safe, as finding one counts as
 * reading.
 */
public final class TypeCatalog {
  /** Above the small numbers that a slip is likely to give. */
  private static final int FIRST_ID = 0x10000;

  /**
   * A definition has one number in all worlds, so that another world's never means another type.
   */
  private static final Map<String, Integer> IDS = new HashMap<>();

  private static volatile int idCount;

  private final Engine engine;
  private final EntityStore store;
  private final ClassLoader loader;
  private final Map<String, CType> byName = new LinkedHashMap<>();

  /** Names as they were asked for, which a system may ask for again. */
  private final Map<String, CType> found = new HashMap<>();

  /** Written anew after each change, which publishes it. */
  private volatile @Nullable CType[] byId = new CType[0];

  private @Nullable Registry registry;

  public TypeCatalog(Engine engine) {
    this.engine = engine;
    this.store = engine.core().store();
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    this.loader = context == null ? ClassLoader.getSystemClassLoader() : context;
  }

  public CType get(int id) {
    @Nullable CType[] types = byId;
    long place = (long) id - FIRST_ID;
    CType type = place >= 0 && place < types.length ? types[(int) place] : null;
    if (type == null) {
      ErrorCode code =
          place >= 0 && place < idCount ? WorldError.OTHER_WORLD : EmbedError.BAD_HANDLE;
      throw code.exception(
          "%s is no component of this world. Use one that it defined or found."
              .formatted(Integer.toUnsignedString(id)));
    }
    return type;
  }

  public synchronized Registry registry() {
    if (registry == null) {
      registry = Registry.discover(loader);
    }
    return registry;
  }

  public CType define(String name, String fields, int flags) {
    store.check();
    return define(name, FieldParser.parse(name, fields, this::earlierStruct), flags);
  }

  public synchronized CType define(String name, Layout layout, int flags) {
    store.check();
    CType known = byName.get(name);
    StoredType stored = store.types().find(name);
    ComponentType<?> type =
        known != null
            ? known.type()
            : stored != null && stored.type().archetype() == null ? stored.type() : null;
    ComponentType<?> wanted = build(name, layout, flags);
    if (type != null && (!type.layout().equals(layout) || ComponentInfo.flagsOf(type) != flags)) {
      throw ComponentError.TYPE_COLLISION.exception(
          "%s is defined already, as %s with flags %s, and now as %s with flags %s. Keep the first definition, or use another name."
              .formatted(name, type.layout(), ComponentInfo.flagsOf(type), layout, flags));
    }
    return admit(type != null ? type : wanted);
  }

  /**
   * A qualified name wins over a short one, and a type that the world uses over one that it does
   * not.
   */
  public synchronized CType find(String name) {
    CType known = byName.getOrDefault(name, found.get(name));
    if (known == null) {
      store.check();
      known = search(name);
      found.put(name, known);
    }
    return known;
  }

  private CType search(String name) {
    List<Supplier<Stream<Candidate>>> places =
        List.of(
            () ->
                Stream.concat(byName.values().stream().map(CType::type), inWorld())
                    .distinct()
                    .map(this::candidate),
            () ->
                Stream.concat(
                    Stream.concat(registry().components().stream(), registry().events().stream())
                        .map(this::candidate),
                    registry().resources().stream()
                        .map(type ->
                            new Candidate(type.getCanonicalName(), () -> admitResource(type)))));
    Candidate lastResort = null;
    for (Supplier<Stream<Candidate>> place : places) {
      List<Candidate> matches =
          place
              .get()
              .filter(each -> each.name().equals(name) || each.name().endsWith("." + name))
              .toList();
      Optional<Candidate> exact =
          matches.stream().filter(each -> each.name().equals(name)).findAny();
      matches = ShortNames.preferred(matches, Candidate::name);
      if (exact.isEmpty()
          && matches.size() == 1
          && ShortNames.givesWay(matches.getFirst().name())) {
        lastResort = matches.getFirst();
      } else if (exact.isPresent() || matches.size() == 1) {
        return exact.orElse(matches.getFirst()).admit().get();
      } else if (!matches.isEmpty()) {
        throw ComponentError.UNKNOWN_NAME.exception(
            "Several types are named %s. Use one of %s."
                .formatted(name, matches.stream().map(Candidate::name).toList()));
      }
    }
    if (lastResort != null) {
      return lastResort.admit().get();
    }
    throw ComponentError.UNKNOWN_NAME.exception(
        "No component, event or resource is named %s. Define it, check the spelling, or put its jar on the class path."
            .formatted(name));
  }

  private record Candidate(String name, Supplier<CType> admit) {}

  private Candidate candidate(ComponentType<?> type) {
    return new Candidate(type.name(), () -> admit(type));
  }

  private Stream<ComponentType<?>> inWorld() {
    return engine.introspection().types().stream()
        .filter(type -> !type.isEvent() && type.archetype() == null);
  }

  private @Nullable Layout earlierStruct(String name) {
    try {
      return find(name).type().layout();
    } catch (GatunException unknown) {
      return null;
    }
  }

  private CType admit(ComponentType<?> type) {
    CType known = byName.get(type.name());
    if (known != null) {
      return known;
    } else if (type.storage() == Storage.HEAP) {
      throw ComponentError.WRONG_STORAGE.exception(
          "%s is a heap component, which has no C layout. Give it fixed fields.".formatted(type));
    } else if (type.isEvent()) {
      engine.core().events().ringOf(type);
    }
    return add(new CType(idOf(type), type, type.isEvent() ? null : store.types().of(type), null));
  }

  private CType admitResource(Class<?> type) {
    RecordStruct resource = new RecordStruct(type);
    ComponentType<?> shape =
        ComponentType.builder(type.getCanonicalName(), resource.layout())
            .storage(Storage.PACKED)
            .build();
    return add(new CType(idOf(shape), shape, null, resource));
  }

  private CType add(CType type) {
    int place = type.id() - FIRST_ID;
    @Nullable CType[] types = place < byId.length ? byId : Arrays.copyOf(byId, 2 * place + 1);
    types[place] = type;
    byId = types;
    byName.put(type.type().name(), type);
    return type;
  }

  private static synchronized int idOf(ComponentType<?> type) {
    String definition =
        "%s %s %s".formatted(ComponentInfo.flagsOf(type), type.layout(), type.name());
    int id = IDS.computeIfAbsent(definition, _ -> FIRST_ID + IDS.size());
    idCount = IDS.size();
    return id;
  }

  private static ComponentType<?> build(String name, Layout layout, int flags) {
    ComponentType.Builder builder = ComponentType.builder(name, layout);
    if (flags == ComponentInfo.EVENT) {
      return builder.event().build();
    }
    builder.storage(
        switch (flags & ~ComponentInfo.TRACKED) {
          case 0 -> Storage.PACKED;
          case ComponentInfo.SPLIT -> Storage.SPLIT;
          case ComponentInfo.SPARSE -> Storage.SPARSE;
          default ->
              throw EmbedError.BAD_CONSTANT.exception(
                  "%s has the flags %s. Use GATUN_EVENT alone, or at most one storage with or without GATUN_TRACKED."
                      .formatted(name, flags));
        });
    return ((flags & ComponentInfo.TRACKED) != 0 ? builder.tracked() : builder).build();
  }
}
