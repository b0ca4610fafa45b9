package dev.gatun.demo.rts;

import static dev.gatun.demo.rts.Prisms.at;

import dev.gatun.component.Component;
import dev.gatun.render.Assets;
import dev.gatun.render.Layer;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Color;
import java.util.List;
import org.joml.Matrix4f;

/**
 * The kinds of unit, and their models. A tag says the kind and a layer gives the mesh, so the world
 * is the same without a renderer.
 *
 * <p>Models face -z, and stand on y = -0.5. They are grey, and the team's colour multiplies that.
 */
final class Vehicles {
  /** How far a unit's position is above the ground. */
  static final float HEIGHT = 0.5f;

  private static final float QUARTER = (float) Math.PI / 2;
  private static final Color BRIGHT = Color.white().times(1.25f);
  private static final Color PAINT = Color.white().times(0.7f);
  private static final Color STEEL = Color.white().times(0.22f);
  private static final Color RUBBER = Color.white().times(0.03f);
  private static final String MARKER =
      """
      void shade(inout Entity entity) {
        entity.position.y = 0.0;
        entity.color = vec4(0.6, 1.0, 0.3, 1.0);
        entity.mesh = draw.mesh;
      }
      """;

  @Component
  record Tank() {}

  @Component
  record Launcher() {}

  @Component
  record Scout() {}

  private Vehicles() {}

  static List<Layer> layers(Assets assets) {
    Surface paint = Surface.builder().roughness(0.6f).build();
    Surface glow = Surface.builder().unlit(true).build();
    return List.of(
        Layer.meshes().with(Tank.class).mesh(assets.mesh(tank(), paint)),
        Layer.meshes().with(Launcher.class).mesh(assets.mesh(launcher(), paint)),
        Layer.meshes().with(Scout.class).mesh(assets.mesh(scout(), paint)),
        // Another layer over the same columns draws a ring around each selected unit.
        Layer.meshes()
            .with(Selected.class)
            .mesh(assets.mesh(ring(), glow))
            .shader("marker", MARKER));
  }

  private static Geometry tank() {
    var model = new Prisms();
    for (int side = -1; side <= 1; side += 2) {
      model.add(6, 1, RUBBER, across(0.42f * side, -0.35f, 0.05f, 0.3f, 0.26f).scale(3.9f, 1, 1));
    }
    return model
        .add(4, 0.8f, PAINT, at(0, -0.2f, 0.05f).scale(0.86f, 0.28f, 1.22f))
        .add(4, 1, STEEL, at(0, -0.05f, 0.44f).scale(0.5f, 0.05f, 0.16f))
        .add(6, 0.72f, BRIGHT, at(0, 0.07f, 0.03f).scale(0.58f, 0.26f, 0.6f))
        .add(6, 1, STEEL, at(0.06f, 0.22f, 0.08f).scale(0.18f, 0.05f, 0.18f))
        .add(
            6, 0.85f, STEEL, at(0, 0.12f, -0.52f).rotateX(0.1f - QUARTER).scale(0.11f, 0.7f, 0.11f))
        .build();
  }

  private static Geometry launcher() {
    Matrix4f rack = at(0, 0.1f, 0.28f).rotateX(0.45f);
    Prisms model =
        wheels(0.3f, -0.45f, 0.16f, 0.5f)
            .add(4, 1, STEEL, at(0, -0.25f, 0).scale(0.7f, 0.14f, 1.36f))
            .add(4, 0.85f, PAINT, at(0, -0.03f, -0.47f).scale(0.72f, 0.34f, 0.46f))
            .add(4, 0.9f, RUBBER, at(0, 0.03f, -0.5f).scale(0.6f, 0.13f, 0.4f))
            .add(4, 0.7f, STEEL, at(0, -0.1f, 0.3f).scale(0.4f, 0.2f, 0.4f))
            .add(4, 1, PAINT, new Matrix4f(rack).scale(0.66f, 0.18f, 0.74f));
    for (int rocket = -1; rocket <= 1; rocket++) {
      Matrix4f place = new Matrix4f(rack).translate(0.22f * rocket, 0.14f, -0.08f);
      model.add(5, 0.45f, BRIGHT, place.rotateX(-QUARTER).scale(0.17f, 0.9f, 0.17f));
    }
    return model.build();
  }

  private static Geometry scout() {
    return wheels(0.36f, -0.32f, 0.34f)
        .add(4, 0.85f, PAINT, at(0, -0.21f, 0).scale(0.66f, 0.24f, 1.1f))
        .add(4, 0.85f, RUBBER, at(0, -0.03f, 0.1f).scale(0.52f, 0.14f, 0.58f))
        .add(4, 0.9f, BRIGHT, at(0, 0.06f, 0.11f).scale(0.5f, 0.05f, 0.54f))
        .add(6, 0.8f, STEEL, at(0, 0.13f, 0.14f).scale(0.22f, 0.1f, 0.22f))
        .add(4, 1, STEEL, at(0, 0.15f, -0.1f).scale(0.06f, 0.06f, 0.4f))
        .build();
  }

  private static Prisms wheels(float diameter, float... axles) {
    var model = new Prisms();
    for (float z : axles) {
      for (int side = -1; side <= 1; side += 2) {
        model.add(6, 1, RUBBER, across(0.38f * side, diameter / 2 - HEIGHT, z, diameter, 0.16f));
      }
    }
    return model;
  }

  /** Lays a prism on its side, as a wheel. */
  private static Matrix4f across(float x, float y, float z, float diameter, float width) {
    return at(x, y, z).rotateZ(QUARTER).rotateY(QUARTER).scale(diameter, width, diameter);
  }

  private static Geometry ring() {
    int dashes = 16;
    var model = new Prisms();
    for (int i = 0; i < dashes; i++) {
      Matrix4f turned = at(0, 0.02f, 0).rotateY(i * (float) Math.TAU / dashes);
      model.add(4, 1, Color.white(), turned.translate(0, 0, 0.9f).scale(0.38f, 0.02f, 0.1f));
    }
    return model.build();
  }
}
