package dev.gatun.internal.schedule;

import dev.gatun.internal.event.RingReader;
import dev.gatun.internal.event.SavedPosition;
import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.internal.state.object.Mismatches;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compares the systems in a file with a schedule's. It pairs their readers by type, and reports
 * work that would be done twice or never.
 */
final class ScheduleMigration {
  static final String RENAME =
      "If it was renamed, say so with @FormerName or the loader's renamedSystem.";

  private final List<SystemRun> systems;
  private final Set<SystemRun> known = new HashSet<>();
  private final List<String> missingStartUps = new ArrayList<>();
  private final Map<RingReader, SavedPosition> places = new HashMap<>();

  /** The saved readers that the schedule lacks, by the name of their system. */
  private final Map<String, List<SavedSystem.Reader>> missingReaders = new LinkedHashMap<>();

  ScheduleMigration(List<SystemRun> systems) {
    this.systems = systems;
  }

  /** Takes a saved system of which the file does not say more. It may have been a start-up one. */
  void add(String name, boolean due, @Nullable SystemRun system) {
    add(name, due, system, new SavedSystem(true, List.of()), List.of());
  }

  /** Takes a saved system, with the one that it matches and the place of each saved reader. */
  void add(
      String name,
      boolean due,
      @Nullable SystemRun system,
      SavedSystem saved,
      List<SavedPosition> savedPlaces) {
    if (system != null) {
      known.add(system);
    } else if (!due && saved.startsUp()) {
      missingStartUps.add(name);
    }
    List<RingReader> readers = system == null ? List.of() : SavedSystem.readersOf(system);
    for (int i = 0; i < savedPlaces.size(); i++) {
      SavedSystem.Reader was = saved.readers().get(i);
      SavedPosition place = savedPlaces.get(i);
      readers.stream()
          .filter(reader -> !places.containsKey(reader))
          .filter(reader -> reader.type().name().equals(was.type().name()))
          .findFirst()
          .ifPresentOrElse(
              reader -> places.put(reader, place),
              () -> missingReaders.computeIfAbsent(name, _ -> new ArrayList<>()).add(was));
    }
  }

  void report(Mismatches losses) {
    List<String> unknown =
        systems.stream()
            .filter(system -> SavedSystem.startsUp(system) && !known.contains(system))
            .filter(system -> system.state().enabled && system.state().pending)
            .map(system -> system.definition().name)
            .toList();
    if (!unknown.isEmpty()) {
      missingStartUps.forEach(name ->
          losses.lost(
              "The system %s ran before the save and is now missing, while the start-up system %s is unknown to the save and runs again. %s"
                  .formatted(name, String.join(", ", unknown), RENAME)));
    }
    Map<String, List<RingReader>> byType =
        systems.stream()
            .flatMap(system -> SavedSystem.readersOf(system).stream())
            .collect(Collectors.groupingBy(reader -> reader.type().name()));
    missingReaders.forEach((name, readers) ->
        readers.forEach(
            was -> report(name, was, byType.getOrDefault(was.type().name(), List.of()), losses)));
  }

  /** The other readers stay at the oldest entry. */
  void placeReaders() {
    places.forEach(RingReader::restore);
  }

  /** A queue with no readers keeps its entries, so then nothing is lost. */
  private void report(
      String system, SavedSystem.Reader was, List<RingReader> readers, Mismatches losses) {
    if (readers.isEmpty() || readers.getFirst().ring().isTransient()) {
      return;
    }
    String what = was.type().isEvent() ? was.type() + " events" : "removals of " + was.type();
    boolean replaced = readers.stream().anyMatch(reader -> !places.containsKey(reader));
    if (replaced && was.read() > 0) {
      losses.lost(
          "The system %s no longer reads %s, and a reader that is unknown to the save gets %s that it had read. %s"
              .formatted(system, what, was.read(), RENAME));
    } else if (!replaced && was.unread() > 0) {
      losses.lost(
          "The system %s no longer reads %s, so it never gets the %s that wait for it. Keep it until it has read them."
              .formatted(system, what, was.unread()));
    }
  }
}
