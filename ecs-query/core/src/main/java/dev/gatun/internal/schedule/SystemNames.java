package dev.gatun.internal.schedule;

import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.internal.state.object.FormerNames;
import dev.gatun.spi.SystemDescriptor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the systems that the names in a save stand for. */
final class SystemNames {
  private SystemNames() {}

  /**
   * Matches by the caller's renames, then by name, then by former name. No system is matched twice.
   */
  static Map<String, SystemRun> match(
      List<String> saved, List<SystemRun> systems, Map<String, String> renames) {
    Map<String, SystemRun> byName = new HashMap<>();
    Map<String, SystemRun> byFormerName = new HashMap<>();
    for (SystemRun system : systems) {
      byName.put(system.definition().name, system);
      formerNames(system).forEach(name -> byFormerName.putIfAbsent(name, system));
    }
    Map<String, SystemRun> renamed = new HashMap<>();
    renames.forEach((former, present) -> renamed.put(former, byName.get(present)));

    Map<String, SystemRun> matches = new HashMap<>();
    Set<SystemRun> taken = new HashSet<>();
    for (Map<String, SystemRun> known : List.of(renamed, byName, byFormerName)) {
      for (String name : saved) {
        SystemRun system = known.get(name);
        if (system != null && !matches.containsKey(name) && taken.add(system)) {
          matches.put(name, system);
        }
      }
    }
    return matches;
  }

  /** A method's former name may give the class too, as in {@code Game.setUp}. */
  private static List<String> formerNames(SystemRun system) {
    SystemDescriptor descriptor = system.definition().body.descriptor();
    String name = system.definition().name;
    if (descriptor == null || !name.startsWith(descriptor.toString())) {
      return List.of();
    }
    // A method that is added twice has a number after its name.
    String number = name.substring(descriptor.toString().length());
    Method method = descriptor.method();
    Class<?> owner = method.getDeclaringClass();
    List<String> owners =
        Stream.concat(Stream.of(owner.getSimpleName()), FormerNames.of(owner).stream())
            .map(qualified -> qualified.substring(qualified.lastIndexOf('.') + 1))
            .toList();
    List<String> names = new ArrayList<>();
    for (String own :
        Stream.concat(Stream.of(method.getName()), FormerNames.of(method).stream()).toList()) {
      names.add(own + number);
      owners.forEach(simple -> names.add(simple + "." + own + number));
    }
    // The bare present name is that of another system, such as a lambda.
    names.remove(method.getName() + number);
    return names;
  }
}
