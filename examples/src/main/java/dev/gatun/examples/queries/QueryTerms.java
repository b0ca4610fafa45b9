package dev.gatun.examples.queries;

import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.component.Ref;
import dev.gatun.query.AnyOf;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.query.With;
import dev.gatun.query.Without;
import dev.gatun.world.World;
import java.util.Optional;

/** A query is a record of views, with filters on it. */
final class QueryTerms {
  @Component
  record Animal(@Capacity(8) String kind) {}

  @Component
  record Collar(int number) {}

  @Component
  record Tame() {}

  @Component
  record Asleep() {}

  @Component
  record Walks() {}

  @Component
  record Swims() {}

  @QueryRow
  @With(Tame.class)
  @Without(Asleep.class)
  @AnyOf({Walks.class, Swims.class})
  record Companion(AnimalRef animal, Optional<CollarRef> collar) {}

  static void main() {
    try (World world = World.create()) {
      world.spawn(new Animal("dog"), new Tame(), new Walks(), new Collar(7));
      world.spawn(new Animal("carp"), new Tame(), new Swims());
      world.spawn(new Animal("cat"), new Tame(), new Walks(), new Asleep());
      world.spawn(new Animal("parrot"), new Tame());
      world.spawn(new Animal("wolf"), new Walks());

      Query<Companion> companions = world.query(Companion.class);
      companions.forEach(row -> IO.println(row.animal().kind() + " " + row.collar().map(Ref::get)));
    }
  }
}

/* Output:
 * dog Optional[Collar[number=7]]
 * carp Optional.empty
 */
