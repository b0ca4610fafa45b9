package dev.gatun.demo.galaxy;

import dev.gatun.component.Archetype;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Sprite;
import dev.gatun.spatial.Position;

/** The systems write the first two components, and the GPU reads all but the velocity. */
@Archetype
record Star(Position position, Velocity velocity, Color color, Sprite sprite) {}
