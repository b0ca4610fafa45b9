package dev.gatun.render;

import dev.gatun.event.Events;
import dev.gatun.memory.Entities;
import dev.gatun.render.component.Camera;
import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.view.CameraControl;
import dev.gatun.render.view.View;
import dev.gatun.render.window.Window;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.world.World;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Hands a window's input to the world and to the camera control. */
final class InputPump {
  // A longer pause, as at a breakpoint, must not fling the camera away.
  private static final double LONGEST_STEP_SECONDS = 0.25;

  private final World world;
  private final Window window;
  private final View view;
  private final Input input;
  private final Events.Writer<InputEvent> events;
  private final Vector3d positionBefore = new Vector3d();
  private final Quaterniond rotationBefore = new Quaterniond();
  private long lastNanos = System.nanoTime();

  InputPump(World world, Window window, View view, Input input) {
    this.world = world;
    this.window = window;
    this.view = view;
    this.input = input;
    events = world.writer(InputEvent.class);
  }

  /**
   * Delivers all new input. What the control does to the view is written back to {@code camera}.
   */
  void pump(@Nullable CameraControl control, long camera) {
    positionBefore.set(view.position());
    rotationBefore.set(view.rotation());
    double heightBefore = view.heightAt(0);
    for (InputEvent event = window.nextEvent(); event != null; event = window.nextEvent()) {
      if (control != null) {
        control.handle(event, input, view);
      }
      input.apply(event);
      events.send(event);
    }
    long now = System.nanoTime();
    if (control != null) {
      control.advance(input, view, Math.min((now - lastNanos) / 1e9, LONGEST_STEP_SECONDS));
    }
    lastNanos = now;

    boolean moved =
        !positionBefore.equals(view.position()) || !rotationBefore.equals(view.rotation());
    if (moved
        && world.has(camera, Camera.class)
        && world.hierarchy().parentOf(camera) == Entities.NONE) {
      world.add(
          camera,
          Position.of(new Vector3f().set(view.position())),
          Rotation.of(new Quaternionf(view.rotation())));
    }
    if (heightBefore != view.heightAt(0)
        && view.isOrthographic()
        && world.has(camera, Camera.class)) {
      world.set(
          camera,
          Camera.orthographic((float) view.heightAt(0), (float) view.near(), (float) view.far()));
    }
  }
}
