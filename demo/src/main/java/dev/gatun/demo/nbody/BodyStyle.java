package dev.gatun.demo.nbody;

import dev.gatun.demo.bodies.Body;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Sprite;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3d;

/** How a set of bodies is framed and drawn, whatever its units. */
final class BodyStyle {
  private static final int PLAIN_COLOUR = 0xFFE2B8;
  private static final int FEW = 50;

  final Vector3d centre = new Vector3d();
  final double radius;
  private final double typicalMass;
  private final double typicalSize;
  private final float brightness;

  BodyStyle(List<Body> bodies, OptionalDouble statedRadius) {
    if (statedRadius.isEmpty()) {
      centre.set(centreOf(bodies, Body::x), centreOf(bodies, Body::y), centreOf(bodies, Body::z));
    }
    // In a crowd, a few that have strayed should not shrink the rest to a dot.
    double reach =
        quantile(bodies, b -> centre.distance(b.x(), b.y(), b.z()), bodies.size() > FEW ? 0.98 : 1);
    radius = statedRadius.orElse(reach > 0 ? 1.1 * reach : 1);
    typicalMass = quantile(bodies, Body::mass, 0.5);
    typicalSize = radius * Math.clamp(0.5 / Math.sqrt(bodies.size()), 0.012, 0.04);
    brightness = (float) Math.clamp(60 / Math.sqrt(bodies.size()), 0.5, 6);
  }

  /** Masses span many powers of ten, so the size follows them only loosely. */
  Sprite spriteOf(Body body) {
    double heft = body.mass() == typicalMass ? 1 : StrictMath.pow(body.mass() / typicalMass, 0.15);
    return new Sprite((float) (typicalSize * Math.clamp(heft, 0.7, 4)));
  }

  /** A little white keeps pure blue and black visible against the night. */
  Color colourOf(Body body) {
    Color own = Color.srgb(body.colour().orElse(PLAIN_COLOUR));
    return Color.of(own.red() + 0.06f, own.green() + 0.06f, own.blue() + 0.06f).times(brightness);
  }

  private static double centreOf(List<Body> bodies, ToDoubleFunction<Body> axis) {
    double mass = bodies.stream().mapToDouble(Body::mass).sum();
    return bodies.stream()
        .mapToDouble(
            b -> axis.applyAsDouble(b) * (mass > 0 ? b.mass() / mass : 1.0 / bodies.size()))
        .sum();
  }

  private static double quantile(List<Body> bodies, ToDoubleFunction<Body> value, double share) {
    double[] sorted = bodies.stream().mapToDouble(value).sorted().toArray();
    return sorted[(int) (share * (sorted.length - 1))];
  }
}
