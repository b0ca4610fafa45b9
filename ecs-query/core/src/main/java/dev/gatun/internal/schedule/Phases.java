package dev.gatun.internal.schedule;

import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.system.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The names of a schedule's phases, in the order in which they run. */
public final class Phases {
  private final List<String> beforeFixed = new ArrayList<>(List.of(Phase.FIRST));
  private final List<String> fixed = new ArrayList<>(List.of(Phase.FIXED));
  private final List<String> afterFixed =
      new ArrayList<>(List.of(Phase.UPDATE, Phase.POST_UPDATE, Phase.LAST));

  /** Adds a phase beside another. It is fixed if that one is. */
  public void add(String name, String neighbour, boolean after) {
    if (all().contains(Definition.checkName(name))) {
      throw ScheduleError.BAD_SETTING.exception(
          "There is a phase \"%s\" already. Choose another name.".formatted(name));
    }
    List<List<String>> groups = List.of(beforeFixed, fixed, afterFixed);
    List<String> group =
        groups.stream()
            .filter(names -> names.contains(neighbour))
            .findAny()
            .orElseThrow(() ->
                ScheduleError.UNKNOWN_SYSTEM.exception(
                    "The phase \"%s\" cannot go beside \"%s\". Name one of %s."
                        .formatted(
                            name, neighbour, groups.stream().flatMap(List::stream).toList())));
    group.add(group.indexOf(neighbour) + (after ? 1 : 0), name);
  }

  List<String> all() {
    return Stream.of(
            List.of(Phase.STARTUP, Definition.EXIT, Definition.ENTER),
            beforeFixed,
            fixed,
            afterFixed)
        .flatMap(List::stream)
        .toList();
  }

  /** Returns the place in {@link #all} of the first fixed phase. */
  int firstFixed() {
    return all().indexOf(fixed.getFirst());
  }

  int fixedCount() {
    return fixed.size();
  }
}
