package dev.gatun.demo.nbody;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Sprite;

/** A body in the units of its file. The GPU reads the doubles of its place as they are. */
@Archetype
record PointMass(Place place, Motion motion, Mass mass, Color color, Sprite sprite) {
  @Component
  record Place(double x, double y, double z) {}

  @Component
  record Motion(double x, double y, double z) {}

  @Component
  record Mass(double value) {}
}
