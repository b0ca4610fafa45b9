package dev.gatun.examples.queries;

import dev.gatun.component.Component;
import dev.gatun.query.QuerySpec;
import dev.gatun.world.World;

/** Builds a query's terms at run time. */
final class RuntimeQueries {
  @Component
  record Price(int cents) {}

  @Component
  record Sold() {}

  static void main() {
    try (World world = World.create()) {
      long unsold = world.spawn(new Price(500));
      long sold = world.spawn(new Price(500), new Sold());

      QuerySpec forSale = QuerySpec.builder().write(Price.class).without(Sold.class).build();
      world.query(forSale).forEach(row -> row.set(new Price(row.get(Price.class).cents() / 2)));

      IO.println(world.get(unsold, Price.class));
      IO.println(world.get(sold, Price.class));
    }
  }
}

/* Output:
 * Price[cents=250]
 * Price[cents=500]
 */
