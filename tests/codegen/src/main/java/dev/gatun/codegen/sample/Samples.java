package dev.gatun.codegen.sample;

import dev.gatun.component.Archetype;
import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.component.Default;
import dev.gatun.component.EntityId;
import dev.gatun.component.Event;
import dev.gatun.component.Length;
import dev.gatun.component.Resource;
import dev.gatun.memory.Storage;
import dev.gatun.query.EntityRef;
import dev.gatun.query.QueryRow;
import dev.gatun.system.Each;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix3x2d;
import org.joml.Matrix4f;
import org.joml.Quaternionfc;
import org.joml.Vector2i;
import org.joml.Vector3f;

/** The build compiles these with the processor, and lints what it generates. */
@SuppressWarnings("ArrayRecordComponent")
final class Samples {
  private Samples() {}

  enum Mood {
    CALM,
    ANGRY,
    ASLEEP
  }

  record Vec3(float x, float y, float z) {}

  record Corner(byte kind, Vec3 at, @Length(2) short[] uv, @Capacity(3) String code) {}

  /** Has one field of each kind, in an order that needs padding. */
  record Everything(
      boolean flag,
      double real,
      byte tiny,
      char letter,
      short small,
      int whole,
      long large,
      float single,
      Mood mood,
      @EntityId long owner,
      @Capacity(9) String label,
      Vec3 at,
      @Length(3) float[] weights,
      @Length(3) boolean[] switches,
      @Length(2) Mood[] moods,
      @Length(2) @EntityId long[] friends,
      @Length(3) Corner[] corners,
      Vector3f heading,
      Vector2i cell,
      Quaternionfc turn,
      Matrix4f pose,
      Matrix3x2d flat,
      @Length(2) Vector3f[] trail) {}

  @Component
  record Split(byte first, Everything all) {}

  @Component(storage = Storage.PACKED)
  record Packed(byte first, Everything all) {}

  @Component(storage = Storage.SPARSE)
  record Sparse(byte first, Everything all) {}

  /** Has one field of each kind that a cell can hold. */
  @Component(lattice = true)
  record Terrain(
      boolean flag,
      double real,
      byte tiny,
      char letter,
      short small,
      int whole,
      long large,
      float single,
      Mood mood,
      Vec3 at,
      Vector3f heading) {}

  @Event
  record Happened(byte first, Everything all) {}

  @Event
  record Ping() {}

  @Component(tracked = true)
  record Watched(int count, Vec3 at) {}

  @Component
  record Marked() {}

  @Component(storage = Storage.HEAP)
  static final class Notes {
    final List<String> lines = new ArrayList<>();

    @Default
    static Notes none() {
      return new Notes();
    }
  }

  @Resource
  record Gravity(float pull) {
    @Default
    static Gravity earth() {
      return new Gravity(9.81f);
    }
  }

  @QueryRow
  record Seen(EntityRef entity, WatchedMut watched, Optional<MarkedRef> marked) {}

  @Archetype
  record Inner(Watched watched, Optional<Marked> marked) {}

  @Archetype(store = "Crowd")
  record Outer(Notes notes, Inner inner, Optional<Sparse> sparse) {}

  static final class Counter {
    final List<Long> visits = new ArrayList<>();

    @Each
    void count(@EntityId long self, WatchedMut watched, Optional<MarkedRef> marked) {
      visits.add(marked.isPresent() ? -self : self);
      watched.count(visits.size());
    }

    @Each
    static void raise(WatchedMut watched, Gravity gravity) {
      watched.atY(watched.atY() + gravity.pull());
    }
  }
}
