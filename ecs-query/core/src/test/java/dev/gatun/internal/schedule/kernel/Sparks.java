package dev.gatun.internal.schedule.kernel;

import static dev.gatun.system.Each.Simd.REQUIRED;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.query.Changed;
import dev.gatun.system.Bins;
import dev.gatun.system.Count;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Histogram;
import dev.gatun.system.Max;
import dev.gatun.system.Min;
import dev.gatun.system.Sum;
import dev.gatun.system.Time;

/** Systems that use each thing that a schedule offers to lanes. */
final class Sparks {
  @Component
  record Spark(float height, float speed, float life, int colour) {}

  @Component(tracked = true)
  record Glow(double heat) {}

  record Energy(double total) {}

  record Moments(double height, float speed, double life) {}

  record Lowest(long entity, float height) {}

  record Highest(float height) {}

  record Flares(long count) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Colours(long[] counts) {}

  private Sparks() {}

  @Each(simd = REQUIRED)
  static void fly(@EntityId long self, SparkMut spark, Time time, Commands commands) {
    spark.height(spark.height() + spark.speed() * time.delta());
    spark.life(spark.life() - time.delta());
    if (spark.life() <= 0) {
      commands.despawn(self);
      commands.spawn(new Spark(0, spark.height(), 9, 0), new Glow(0));
    }
  }

  @Each(simd = REQUIRED)
  static void flicker(SparkMut spark, GlowMut glow, EntityRandom random, EntityRandom same) {
    spark.speed(spark.speed() + random.nextGaussianFloat() + same.nextFloat(-1, 1));
    if (random.nextFloat() < 0.1f) {
      glow.heat(random.nextGaussian());
      spark.colour(random.nextInt(spark.colour() % 3 + 3));
    }
  }

  @Each(simd = REQUIRED)
  static void measure(
      SparkRef spark,
      Sum<Energy> energy,
      Min<Lowest> lowest,
      Max<Highest> highest,
      @Bins(5) Histogram<Colours> colours) {
    energy.add(0.5f * spark.speed() * spark.speed());
    if (spark.height() > 0) {
      energy.add(spark.height() / 3);
      highest.offer(spark.height());
    }
    lowest.offer(spark.height());
    colours.add(spark.colour());
  }

  @Each(simd = REQUIRED)
  static void weigh(SparkRef spark, Sum<Moments> moments) {
    moments.add(spark.height() / 3.0, spark.speed(), spark.life() / 7.0);
    if (spark.speed() > 1) {
      moments.addTo(spark.colour() % 3, spark.height() / 11.0);
    }
  }

  @Each(simd = REQUIRED)
  @Changed(Glow.class)
  static void count(Count<Flares> flares) {
    flares.increment();
  }

  /** A system whose code a subclass replaces. */
  static class Wind {
    @Each
    void blow(SparkMut spark) {
      spark.speed(1);
    }
  }
}
