package dev.gatun.demo.arena;

import dev.gatun.component.Component;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.query.Without;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.PositionMut;
import dev.gatun.spatial.PositionRef;
import dev.gatun.spatial.grid.Grid;
import dev.gatun.spatial.grid.GridField;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.spatial.grid.Neighbors;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/** How the wizard and the monsters move over the ground, and around what stands on it. */
final class Walking {
  /** The room that something takes on the ground. It casts a shadow of this size. */
  @Component
  record Body(float radius) {}

  /** Tiles in a second. */
  @Component
  record Velocity(float x, float y) {}

  @QueryRow
  @Without(Velocity.class)
  record Prop(PositionRef position, BodyRef body) {}

  static final class PropGrid extends Grid {
    /** The widest prop and the widest walker touch at this distance. */
    static final float REACH = 1.3f;

    private static final GridSpec SPEC =
        GridSpec.builder(Position.class, "x", "y").cellSize(2 * REACH).copy(Body.class).build();

    static final GridField RADIUS = SPEC.field(Body.class, "radius");

    PropGrid(World world) {
      super(world, SPEC);
    }
  }

  private Walking() {}

  /** Props never move, but a rewind or a load may have emptied the grid. */
  @Once
  static void index(PropGrid grid, Query<Prop> props) {
    grid.rebuild(props);
  }

  @Each
  static void walk(
      PositionMut at,
      VelocityRef velocity,
      BodyRef body,
      @ReadOnly PropGrid props,
      Graveyard yard,
      Time time) {
    float x = at.x() + velocity.x() * time.delta();
    float y = at.y() + velocity.y() * time.delta();
    try (Neighbors near = props.around(x, y).within(PropGrid.REACH)) {
      while (near.next()) {
        float distance = (float) near.distance();
        float overlap = Math.max(0, body.radius() + near.getFloat(PropGrid.RADIUS) - distance);
        x -= (float) near.dx() * overlap / (distance + 1e-3f);
        y -= (float) near.dy() * overlap / (distance + 1e-3f);
      }
    }
    at.x(Math.max(-yard.halfWidth(), Math.min(x, yard.halfWidth())));
    at.y(Math.max(-yard.halfHeight(), Math.min(y, yard.halfHeight())));
  }
}
