package dev.gatun.internal.schedule.run;

import dev.gatun.internal.schedule.pool.Pool;
import dev.gatun.internal.schedule.trace.Monitor;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.system.Parallel;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;

/**
 * What all systems of one schedule share.
 *
 * @param world the argument of exclusive systems
 * @param family the schedule's identity in its pool
 * @param inlineNanos work that is expected to take less stays on one thread
 */
public record ScheduleContext(
    World world,
    WorldCore core,
    Pool pool,
    Object family,
    Parallel parallel,
    Monitor monitor,
    SimdMode simd,
    long inlineNanos) {}
