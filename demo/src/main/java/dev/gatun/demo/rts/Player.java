package dev.gatun.demo.rts;

import dev.gatun.component.Transient;
import dev.gatun.demo.rts.Player.Gesture.State;
import dev.gatun.event.Events;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Rows;
import dev.gatun.query.With;
import dev.gatun.render.Renderer;
import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.Key;
import dev.gatun.render.view.View;
import dev.gatun.system.Once;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import org.joml.Vector3d;

/** The systems that turn input into selections, orders and camera moves. */
final class Player {
  private static final float RANK_SPACING = 1.5f;
  private static final double LOWEST_EYE = 4;

  @QueryRow
  @With(Selected.class)
  record Chosen(DestinationMut destination) {}

  /** What the mouse is doing, or has just done: from where it was pressed to where it is. */
  @Transient
  static final class Gesture {
    enum State {
      IDLE,
      DRAGGING,
      /** A click or a drag ended in this tick. */
      SELECT,
      /** The right button was pressed in this tick. */
      ORDER
    }

    private static final float CLICK_PIXELS = 4;

    State state = State.IDLE;
    boolean adds;
    float fromX;
    float fromY;
    float x;
    float y;

    /** A hand that shakes a little still means a click. */
    boolean isBox() {
      return Math.max(Math.abs(x - fromX), Math.abs(y - fromY)) > CLICK_PIXELS;
    }
  }

  private Player() {}

  /**
   * Reads up to the end of one gesture. The rest waits for the next tick, which keeps their order.
   */
  @Once
  static void readMouse(Events.Reader<InputEvent> events, Gesture gesture) {
    if (gesture.state != State.DRAGGING) {
      gesture.state = State.IDLE;
    }
    while ((gesture.state == State.IDLE || gesture.state == State.DRAGGING) && events.next()) {
      InputEvent event = events.get();
      gesture.x = event.x();
      gesture.y = event.y();
      if (event.pressed(Key.MOUSE_LEFT)) {
        gesture.state = State.DRAGGING;
        gesture.fromX = event.x();
        gesture.fromY = event.y();
      } else if (event.released(Key.MOUSE_LEFT) && gesture.state == State.DRAGGING) {
        gesture.state = State.SELECT;
        gesture.adds = event.shift();
      } else if (event.pressed(Key.MOUSE_RIGHT)) {
        gesture.state = State.ORDER;
      }
    }
  }

  /** Picking reads all that is drawn, so this system has the world to itself. */
  static void select(World world, Renderer renderer) {
    Gesture gesture = world.resource(Gesture.class);
    long[] picked =
        gesture.isBox()
            ? renderer.pick(gesture.fromX, gesture.fromY, gesture.x, gesture.y)
            : renderer.pick(gesture.fromX, gesture.fromY).stream().toArray();
    if (!gesture.adds) {
      world.removeFromAll(
          world.query(QuerySpec.builder().with(Selected.class).build()), Selected.class);
    }
    for (long entity : picked) {
      if (world.has(entity, Destination.class)) {
        world.add(entity, Selected.class);
      }
    }
  }

  /** Sends the selection to a square formation around the point under the cursor. */
  @Once
  static void order(Query<Chosen> chosen, @ReadOnly Gesture gesture, @ReadOnly View view) {
    Vector3d target = view.ray(gesture.x, gesture.y).atHeight(0).orElse(null);
    if (target == null) {
      return;
    }
    int files = (int) Math.ceil(Math.sqrt(chosen.count()));
    try (Rows<Chosen> rows = chosen.rows()) {
      for (int i = 0; rows.next(); i++) {
        float across = i % files - (files - 1) / 2f;
        float back = Math.floorDiv(i, files) - (Math.ceilDiv(chosen.count(), files) - 1) / 2f;
        DestinationMut goal = rows.get().destination();
        goal.x((float) target.x + across * RANK_SPACING);
        goal.z((float) target.z + back * RANK_SPACING);
      }
    }
  }

  /** The arrows, or W, A, S and D, cross about one screen in a second. */
  @Once
  static void pan(@ReadOnly Input input, View view, Time time) {
    int right = Integer.signum(input.axis(Key.A, Key.D) + input.axis(Key.LEFT, Key.RIGHT));
    int back = Integer.signum(input.axis(Key.W, Key.S) + input.axis(Key.UP, Key.DOWN));
    double step = view.position().y * time.delta();
    view.position().add(right * step, 0, back * step);
  }

  /** The wheel moves the eye along its line of sight. */
  @Once
  static void zoom(Events.Reader<InputEvent> events, View view) {
    while (events.next()) {
      float notches = events.get().scroll();
      if (notches != 0) {
        double height = view.position().y;
        double rise = Math.max(LOWEST_EYE, height * Math.pow(0.9, notches)) - height;
        Vector3d back = view.rotation().transformPositiveZ(new Vector3d());
        view.position().fma(rise / back.y, back);
      }
    }
  }
}
