package dev.gatun.bench.compare.gatun;

import dev.gatun.bench.compare.gatun.Components.PackedPosition;
import dev.gatun.bench.compare.gatun.Components.SparsePosition;
import dev.gatun.bench.compare.job.FloatList;
import dev.gatun.bench.compare.job.Inputs;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.motion.Body.Velocity;
import dev.gatun.world.World;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Reading positions by entity. */
public final class GatunRandomRead {
  private final World world = World.create();
  private final long[] shuffled;
  private double sum;

  private GatunRandomRead(int entities, IntFunction<Object> position) {
    long[] ids = new long[entities];
    Arrays.setAll(ids, i -> world.spawn(position.apply(i), new Velocity(3, 4, 5)));
    shuffled = Arrays.stream(Inputs.shuffled(entities)).mapToLong(i -> ids[i]).toArray();
  }

  public static Trial packed(int entities) {
    GatunRandomRead reading = new GatunRandomRead(entities, i -> new PackedPosition(i, 1, 2));
    return reading.trial(reading::readPacked);
  }

  public static Trial sparse(int entities) {
    GatunRandomRead reading = new GatunRandomRead(entities, i -> new SparsePosition(i, 1, 2));
    return reading.trial(reading::readSparse);
  }

  private void readPacked() {
    PackedPositionLookup position = world.lookup(PackedPositionLookup.class);
    double total = 0;
    for (long entity : shuffled) {
      position.moveTo(entity);
      total += position.x() + position.y() + position.z();
    }
    sum = total;
  }

  private void readSparse() {
    SparsePositionLookup position = world.lookup(SparsePositionLookup.class);
    double total = 0;
    for (long entity : shuffled) {
      position.moveTo(entity);
      total += position.x() + position.y() + position.z();
    }
    sum = total;
  }

  private Trial trial(Runnable work) {
    return new Trial.Repeated(work, () -> FloatList.ofSum((long) sum), world::close);
  }
}
