package dev.gatun.internal.schedule.kernel;

import dev.gatun.component.Component;

/** A component that classes of other loaders can use too. */
@Component
public record Gauge(int level, float reading) {}
