package dev.gatun.persist;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.persist.format.Manifest;
import dev.gatun.persist.format.SavedType;
import dev.gatun.persist.io.BlockInput;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a save holds. Its types are stand-ins with the saved names and layouts.
 *
 * @param formatVersion the version of the file format
 * @param fileBytes the size of the file
 * @param seed the world's seed
 * @param types the components, archetypes' tags and events, by name
 * @param tables the tables, in the order of iteration
 * @param sparse the sparse and heap components, each alone
 * @param resources the names of the resources
 * @param links the number of links of each relation
 * @param pendingEvents the number of unread events of each type
 * @param names how many entities have a name
 * @param hasSchedule whether a schedule's state is there too
 */
public record SaveInfo(
    int formatVersion,
    long fileBytes,
    long seed,
    List<ComponentType<?>> types,
    List<Group> tables,
    List<Group> sparse,
    List<String> resources,
    Map<String, Long> links,
    Map<String, Long> pendingEvents,
    int names,
    boolean hasSchedule) {

  /**
   * The entities that have some components.
   *
   * @param types the components
   * @param entities how many there are
   */
  public record Group(List<ComponentType<?>> types, int entities) {}

  /** Returns the number of living entities. */
  public long entities() {
    return tables.stream().mapToLong(Group::entities).sum();
  }

  static SaveInfo read(BlockInput in) throws IOException {
    try (Manifest manifest = new Manifest()) {
      manifest.read(in);
      in.skipRest();
      Map<String, StateBuffer> states = manifest.states();
      return new SaveInfo(
          in.version(),
          in.fileBytes(),
          manifest.seed(),
          manifest.types().stream().<ComponentType<?>>map(SavedType::standIn).toList(),
          groups(manifest.tables()),
          groups(manifest.sets()),
          resources(states.get("resources")),
          links(states.get("relations")),
          events(states.get("events")),
          Optional.ofNullable(states.get("names")).map(StateBuffer::objectCount).orElse(0),
          states.containsKey("schedule"));
    }
  }

  private static List<Group> groups(List<Manifest.Section> all) {
    return all.stream().map(section -> new Group(section.types(), section.count())).toList();
  }

  private static List<String> resources(@Nullable StateBuffer state) {
    Set<String> names = new TreeSet<>();
    while (state != null && state.hasObjects()) {
      String name = state.getObject(String.class);
      if (state.getObject() != null) {
        names.add(name);
      }
    }
    return List.copyOf(names);
  }

  private static Map<String, Long> links(@Nullable StateBuffer state) {
    Map<String, Long> counts = new TreeMap<>();
    while (state != null && state.hasObjects()) {
      counts.put(state.getObject(String.class), state.getBlob().byteSize() / (2 * Long.BYTES));
      state.getObject(); // The cleanup.
    }
    return Collections.unmodifiableMap(counts);
  }

  private static Map<String, Long> events(@Nullable StateBuffer state) {
    Map<String, Long> counts = new TreeMap<>();
    for (int i = 0; state != null && i < state.blobCount(); i++) {
      Blob blob = state.getBlob();
      Optional.ofNullable(blob.type()).ifPresent(type -> counts.put(type.name(), blob.count()));
    }
    return Collections.unmodifiableMap(counts);
  }
}
