package dev.gatun.examples.entities;

import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.relation.Relation;
import dev.gatun.relation.Relations;
import dev.gatun.world.World;

/** Links any entities to any others, and looks links up from either end. */
final class ManyToMany {
  static final Relation LIKES = Relation.manyToMany("Likes");

  @Component
  record Label(@Capacity(8) String text) {}

  static void main() {
    try (World world = World.create()) {
      long cat = world.spawn(new Label("cat"));
      long bear = world.spawn(new Label("bear"));
      long fish = world.spawn(new Label("fish"));
      long honey = world.spawn(new Label("honey"));

      Relations.Mut relations = world.relations();
      relations.link(cat, LIKES, fish);
      relations.link(bear, LIKES, fish);
      relations.link(bear, LIKES, honey);

      LabelLookup labels = world.lookup(LabelLookup.class);
      relations.forEachTarget(bear, LIKES, food -> IO.println("bear: " + labels.get(food).text()));
      relations.forEachSource(LIKES, fish, fan -> IO.println("fish: " + labels.get(fan).text()));
    }
  }
}

/* Output:
 * bear: fish
 * bear: honey
 * fish: cat
 * fish: bear
 */
