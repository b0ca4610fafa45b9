package dev.gatun.demo.boids;

import dev.gatun.render.Assets;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.view.CameraControl;

/** How the scene is drawn. The GPU turns and flaps each bird from the simulation's own columns. */
final class Look {
  private Look() {}

  static void apply(Renderer renderer, Habitat habitat) {
    Assets assets = renderer.assets();
    Material flat = assets.material(Surface.builder().unlit(true).doubleSided(true).build());
    Mesh bird = assets.mesh(bird());
    renderer.setLayers(
        birds(Boid.class, 0x1A1428, 0.9).mesh(bird).material(flat),
        birds(Hawk.class, 0xB0140C, 3.6).mesh(bird).material(flat),
        Layer.meshes().with(Mesh.class).material(flat),
        Layer.meshes()
            .with(Landscape.Backdrop.class)
            .mesh(assets.mesh(Landscape.backdrop()))
            .material(flat),
        Layer.sprites()
            .with(Nest.class)
            .size(0.03f * habitat.radius())
            .tint(Color.of(1.6f, 0.8f, 0.25f)));

    renderer.setBackground(Color.srgb(0x98607A));
    float radius = habitat.radius();
    double focus = 0.98 * habitat.height();
    renderer
        .view()
        .perspective(0.72, 0.5, 40 * radius)
        .moveTo(0, 0.15 * radius, 1.8 * radius)
        .lookAt(0, focus, 0);
    renderer.setControl(CameraControl.orbit(0, focus, 0));
  }

  private static Layer birds(Class<?> kind, int rgb, double size) {
    String shader =
        """
        void shade(inout Entity bird) {
          vec3 ahead = normalize(vec3(Velocity_x(), Velocity_y(), Velocity_z() + 1e-6));
          vec3 side = normalize(cross(vec3(0.0, 1.0, 0.0), ahead) + vec3(1e-6));
          float flap = 0.25 + 0.75 * sin(6.2831853 * Wings_beat());
          bird.basis = mat3(side, cross(ahead, side) * flap, ahead) * %s;
          bird.color.rgb = mix(bird.color.rgb, vec3(1.3, 0.95, 0.45), Boid_alarm() * Boid_alarm());
        }
        """
            .formatted(size);
    return Layer.meshes()
        .with(kind)
        .tint(Color.srgb(rgb))
        .reads(Velocity.class, Wings.class, Boid.class)
        .shader("bird", shader);
  }

  /** A bird that heads along z with raised wings. Scaling y flaps them. */
  private static Geometry bird() {
    float[] corners = {
      0,
      0,
      0.4f, // beak
      0,
      0,
      -0.12f, // back
      -0.6f,
      0.45f,
      -0.2f, // wing tips
      0.6f,
      0.45f,
      -0.2f,
      -0.14f,
      0,
      -0.5f, // tail
      0.14f,
      0,
      -0.5f,
      0,
      -0.14f,
      0.05f // breast
    };
    return Geometry.of(
        Geometry.Topology.TRIANGLES, corners, 0, 1, 2, 0, 3, 1, 0, 5, 4, 0, 6, 4, 0, 5, 6);
  }
}
