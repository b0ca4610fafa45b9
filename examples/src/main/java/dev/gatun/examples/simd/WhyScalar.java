package dev.gatun.examples.simd;

import dev.gatun.component.Component;
import dev.gatun.error.GatunException;
import dev.gatun.math.SimdMath;
import dev.gatun.schedule.Schedule;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.world.World;

/** A system that requires lanes is told which line keeps it off them. */
final class WhyScalar {
  @Component
  record Buoy(float phase, float height) {}

  private WhyScalar() {}

  @Each(simd = Each.Simd.REQUIRED)
  static void bob(BuoyMut buoy) {
    buoy.height((float) Math.sin(buoy.phase()));
  }

  @Each(simd = Each.Simd.REQUIRED)
  static void bobOnLanes(BuoyMut buoy) {
    buoy.height(SimdMath.sin(buoy.phase()));
  }

  static void main() {
    for (SystemDescriptor system : WhyScalarSystems.ALL) {
      try (World world = World.create()) {
        Schedule.builder(world).add(system).build().close();
        IO.println(system + " can use lanes.");
      } catch (GatunException e) {
        IO.println(String.valueOf(e.getMessage()).replace(". Change", ".\nChange"));
      }
    }
  }
}

/* Output:
 * E501: WhyScalar.bob requires SIMD, but it calls Math.sin and not SimdMath.sin (WhyScalar.java:20); to use lanes, call SimdMath instead.
 * Change that code, move it to a system of its own, or drop simd = REQUIRED.
 * WhyScalar.bobOnLanes can use lanes.
 */
