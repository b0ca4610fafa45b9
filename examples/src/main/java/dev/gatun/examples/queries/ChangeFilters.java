package dev.gatun.examples.queries;

import dev.gatun.component.Component;
import dev.gatun.memory.Entities;
import dev.gatun.query.Added;
import dev.gatun.query.Changed;
import dev.gatun.query.EntityRef;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.query.Removed;
import dev.gatun.world.World;

/** Visits only what was added, changed or removed since the query last ran. */
final class ChangeFilters {
  @Component(tracked = true)
  record Level(int value) {}

  @QueryRow
  @Added(Level.class)
  record Joined(LevelRef level) {}

  @QueryRow
  @Changed(Level.class)
  record Updated(LevelRef level) {}

  @QueryRow
  @Removed(Level.class)
  record Left(EntityRef entity) {}

  static void main() {
    try (World world = World.create()) {
      Query<Joined> joined = world.query(Joined.class);
      Query<Updated> updated = world.query(Updated.class);
      Query<Left> left = world.query(Left.class);
      long first = world.spawn(new Level(1));
      long second = world.spawn(new Level(2));
      updated.forEach(row -> IO.println("new or changed: " + row.level().value()));

      world.set(second, new Level(3));
      updated.forEach(row -> IO.println("changed: " + row.level().value()));
      updated.forEach(row -> IO.println("never seen twice: " + row.level().value()));

      world.remove(first, Level.class);
      joined.forEach(row -> IO.println("added, read late: " + row.level().value()));
      left.forEach(row -> IO.println("removed from " + Entities.format(row.entity().id())));
    }
  }
}

/* Output:
 * new or changed: 1
 * new or changed: 2
 * changed: 3
 * added, read late: 3
 * removed from 0v1
 */
