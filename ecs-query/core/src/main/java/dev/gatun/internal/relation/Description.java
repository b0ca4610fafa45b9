package dev.gatun.internal.relation;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.internal.relation.LinkTable.Side;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import java.util.ArrayList;
import java.util.StringJoiner;

/** Puts all that a world knows of one entity into words. */
public final class Description {
  private static final int LISTED_LINKS = 20;

  private Description() {}

  public static String of(EntityGraph graph, long entity) {
    EntityStore store = graph.store();
    if (!store.isAlive(entity)) {
      return "Entity %s is not alive".formatted(Entities.format(entity));
    }
    StringJoiner lines = new StringJoiner("\n  ");
    ArchetypeType<?> archetype = store.tableOf(entity).archetype();
    lines.add(
        "Entity "
            + graph.names().label(entity)
            + (archetype == null ? "" : " (" + archetype + ")"));
    store.typesOf(entity).stream()
        .filter(type -> type.type().archetype() == null)
        .map(type -> valueOf(store, entity, type))
        .sorted()
        .forEach(lines::add);
    for (LinkTable table : graph.links().tablesOf(entity, new ArrayList<>())) {
      boolean family = table.equals(graph.forest().table());
      String name = table.relation().name();
      list(graph, table, entity, Side.SOURCE, family ? "parent:" : name + " ->", lines);
      list(graph, table, entity, Side.TARGET, family ? "children:" : name + " <-", lines);
    }
    return lines.toString();
  }

  /** Prints the stored bytes and builds no record, whose constructor might refuse them. */
  private static String valueOf(EntityStore store, long entity, StoredType stored) {
    ComponentType<?> type = stored.type();
    if (type.storage() == Storage.HEAP && type.descriptor() == null) {
      return type + ": from a save, and unknown to this program";
    } else if (type.storage() == Storage.HEAP) {
      return type + ": " + Values.read(type, store.peek(entity, stored));
    }
    return type.layout().fields().isEmpty()
        ? type.toString()
        : Values.readStruct(type, store.peek(entity, stored)).toString();
  }

  private static void list(
      EntityGraph graph,
      LinkTable table,
      long entity,
      Side side,
      String heading,
      StringJoiner lines) {
    int count = table.count(entity, side);
    if (count == 0) {
      return;
    }
    String rest = count > LISTED_LINKS ? " and " + (count - LISTED_LINKS) + " more" : "";
    StringJoiner others = new StringJoiner(", ", heading + " ", rest);
    int link = table.first(entity, side);
    for (int i = 0; i < Math.min(count, LISTED_LINKS); i++, link = table.next(link, side)) {
      others.add(graph.names().label(table.end(link, side.opposite())));
    }
    lines.add(others.toString());
  }
}
