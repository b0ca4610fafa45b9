package dev.gatun.hardening;

import dev.gatun.component.Archetype;
import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.component.Default;
import dev.gatun.component.EntityId;
import dev.gatun.component.Event;
import dev.gatun.component.Length;
import dev.gatun.component.Resource;
import dev.gatun.memory.Storage;
import dev.gatun.relation.Relation;
import dev.gatun.spatial.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Every kind of stored data. The inputs that are checked in depend on these names. */
@SuppressWarnings("ArrayRecordComponent")
public final class Kinds {
  public static final Relation LIKES = Relation.manyToMany("Likes");

  private Kinds() {}

  public enum Mood {
    CALM,
    ANGRY
  }

  public record Point(float x, double y) {}

  @Component(storage = Storage.PACKED)
  public record Mixed(
      boolean on,
      char letter,
      long big,
      Mood mood,
      @Capacity(8) String text,
      @Length(2) Point[] ends) {}

  @Component(tracked = true)
  public record Health(int points) {}

  @Component
  public record Frozen() {}

  @Component(storage = Storage.SPARSE)
  public record Aim(@EntityId long entity) {}

  @Component(storage = Storage.HEAP)
  public record Notes(List<String> lines, Map<String, Shape> shapes, Set<Mood> moods, int[] tally) {
    @Default
    public static Notes none() {
      return new Notes(List.of(), Map.of(), Set.of(), new int[0]);
    }
  }

  public sealed interface Shape {}

  public record Disc(float radius) implements Shape {}

  public record Around(@EntityId long entity, Optional<Shape> inner) implements Shape {}

  @Archetype
  public record Unit(Position position, Health health, Optional<Aim> aim) {}

  @Event
  public record Hit(int damage, Mood mood) {}

  @Resource
  public record Rules(String title, Map<Integer, Mood> moods, Optional<Shape> shape) {}
}
