package dev.gatun.release;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Facts that users may rely on, by their subject. As text, facts are indented below it. */
final class Api {
  private final SortedMap<String, Set<String>> facts = new TreeMap<>();

  static Api parse(String text) {
    Api api = new Api();
    String subject = "";
    for (String line : text.lines().toList()) {
      if (line.startsWith(" ")) {
        api.add(subject, line.strip());
      } else {
        subject = line;
      }
    }
    return api;
  }

  void add(String subject, String fact) {
    facts.computeIfAbsent(subject, _ -> new TreeSet<>()).add(fact);
  }

  /** Returns the facts that hold here and not in the other. */
  List<String> without(Api other) {
    List<String> missing = new ArrayList<>();
    facts.forEach((subject, own) ->
        own.stream()
            .filter(fact -> !other.facts.getOrDefault(subject, Set.of()).contains(fact))
            .forEach(fact -> missing.add(subject + ": " + fact)));
    return missing;
  }

  String text() {
    StringBuilder text = new StringBuilder();
    facts.forEach((subject, own) -> {
      text.append(subject).append('\n');
      own.forEach(fact -> text.append("  ").append(fact).append('\n'));
    });
    return text.toString();
  }
}
