package dev.gatun.demo.rts;

import dev.gatun.component.Component;

/** Marks the units that take orders. */
@Component
record Selected() {}
