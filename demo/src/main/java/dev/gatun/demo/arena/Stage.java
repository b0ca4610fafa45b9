package dev.gatun.demo.arena;

import static java.util.Objects.requireNonNull;

import dev.gatun.demo.arena.Appearance.Drawn;
import dev.gatun.demo.arena.Appearance.Glow;
import dev.gatun.demo.arena.Appearance.Turned;
import dev.gatun.demo.arena.Horde.Monster;
import dev.gatun.demo.arena.Player.Seat;
import dev.gatun.demo.arena.Walking.Body;
import dev.gatun.demo.arena.Wizard.Quarry;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Image;
import dev.gatun.render.component.Slot;
import dev.gatun.render.view.View;
import dev.gatun.world.World;
import java.util.EnumMap;
import java.util.Map;

/** Draws the world's own columns, and keeps the camera on the wizard. */
final class Stage {
  /** The tiles from the bottom of the picture to its top, before whole pixels round them. */
  private static final double VISIBLE_HEIGHT = 22.5;

  private static final String FLASH =
      """
      void shade(inout Entity entity) {
        if (Monster_flash() > 0.0) entity.color.rgb = vec3(6.0);
      }
      """;

  private static final String SHADOWS =
      """
      void shade(inout Entity entity) {
        entity.position += vec3(0.0, 0.1, %s);
        entity.frame = int(Body_radius() * %s);
        entity.pivot = vec2(0.5);
      }
      """
          .formatted(Appearance.SHADOWS, Look.TEXELS);

  private static final String GLOWS =
      """
      void shade(inout Entity entity) {
        entity.position.y += Glow_lift();
      }
      """;

  private Stage() {}

  static void set(Renderer renderer) {
    // An image's place in the order of upload is an id too, so each look's ordinal names its sheet.
    Map<Look, Image> images = new EnumMap<>(Look.class);
    for (Look look : Look.values()) {
      images.put(look, renderer.assets().image(look.paint()));
    }
    renderer.setLayers(
        looks(),
        Layer.images(requireNonNull(images.get(Look.SHADOW)))
            .with(Body.class)
            .reads(Body.class)
            .shader("shadows", SHADOWS),
        Layer.sprites()
            .bind(Slot.SIZE, Glow.class, "diameter")
            .bind(Slot.COLOR, Glow.class, "rgb")
            .bind(Slot.DEPTH, Glow.class, "depth")
            .reads(Glow.class)
            .shader("glows", GLOWS));
    renderer.setBackground(Color.srgb(0x0C1418));
    renderer.view().wholePixels(Look.TEXELS);
  }

  private static Layer looks() {
    return Layer.images()
        .bind(Slot.IMAGE, Drawn.class, "look")
        .bind(Slot.FRAME, Drawn.class, "frame")
        .bindOptional(Slot.ROTATION, Turned.class)
        .sortByY()
        .reads(Monster.class)
        .shader("flash", FLASH);
  }

  /** Centres the wizard, but stops at the edge of the forest. */
  static void follow(World world, View view) {
    Quarry wizard = world.resource(Quarry.class);
    Graveyard yard = world.resource(Graveyard.class);
    view.planar(0, 0, Math.scalb(VISIBLE_HEIGHT, -Math.round(world.resource(Seat.class).zoom)));
    double half = view.heightAt(0) / 2;
    double slackX = Math.max(0, yard.halfWidth() + Graveyard.FOREST - half * view.aspect());
    double slackY = Math.max(0, yard.halfHeight() + Graveyard.FOREST - half);
    view.moveTo(
        Math.clamp(wizard.x(), -slackX, slackX), Math.clamp(wizard.y(), -slackY, slackY), 0);
  }
}
