package dev.gatun.demo.rts;

import dev.gatun.component.Component;

/** Where on the ground a unit is heading. */
@Component
record Destination(float x, float z) {}
