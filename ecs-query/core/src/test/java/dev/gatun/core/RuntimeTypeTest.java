package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.core.Samples.Position;
import dev.gatun.error.ComponentError;
import dev.gatun.error.MemoryError;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.query.QuerySpec;
import dev.gatun.world.World;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RuntimeTypeTest {
  private static final Layout LAYOUT =
      Layout.builder()
          .add("level", FieldType.UNSIGNED_BYTE)
          .array("weights", FieldType.FLOAT, 2)
          .enumeration("school", List.of("FIRE", "ICE"))
          .string("name", 4)
          .add("awake", FieldType.BOOLEAN)
          .build();

  @AutoClose private final World world = World.create();

  @Test
  void fieldsAreHandledByNameInEveryStorage() {
    for (Storage storage : List.of(Storage.SPLIT, Storage.PACKED, Storage.SPARSE)) {
      ComponentType<Struct> type =
          ComponentType.builder("game." + storage, LAYOUT)
              .storage(storage)
              .defaults(value -> value.set("level", 200))
              .build();
      long entity = world.spawn(type);
      world
          .commands()
          .set(
              entity,
              world
                  .get(entity, type)
                  .set("weights", new float[] {1, 2})
                  .set("school", "ICE")
                  .set("name", "né"));
      world.flush();
      world
          .query(QuerySpec.builder().term(QuerySpec.Kind.WRITE, type).build())
          .forEach(row -> row.set(row.get(type).set("awake", true)));

      assertThat(world.componentType(storage.name())).isSameAs(type);
      assertThat(world.get(entity, type))
          .hasToString(
              storage + "[level=200, weights=[1.0, 2.0], school=ICE, name=\"né\", awake=true]");
    }
  }

  @Test
  void annotatedComponentsHaveFieldsByNameToo() {
    long entity = world.spawn(at(1));
    Struct position = world.getStruct(entity, world.componentType("Position"));
    world.set(entity, position.set("y", position.getDouble("x") + 1));
    assertThat(world.get(entity, Position.class)).isEqualTo(new Position(1, 2, 0));
  }

  @Test
  void aValueThatDoesNotFitIsRefused() {
    Struct value = ComponentType.builder("Spell", LAYOUT).build().newStruct();
    List<Map.Entry<String, Object>> faults =
        List.of(
            Map.entry("level", 256),
            Map.entry("level", 1.5),
            Map.entry("level", Double.NaN),
            Map.entry("level", "1"),
            Map.entry("weights", List.of(1)),
            Map.entry("weights", List.of(1, "x")),
            Map.entry("school", "MUD"),
            Map.entry("name", "ééé"),
            Map.entry("name", "a\0"),
            Map.entry("name", "\ud800"));
    for (var fault : faults) {
      assertRefused(ComponentError.BAD_VALUE, () -> value.set(fault.getKey(), fault.getValue()))
          .hasMessageContaining("Spell." + fault.getKey());
    }
    assertThat(value).isEqualTo(value.type().newStruct());
    assertRefused(MemoryError.UNKNOWN_FIELD, () -> value.get("lvl"));
  }

  @Test
  void aNameHasOneDefinitionAndAnIdOneType() {
    long entity = world.spawn(ComponentType.builder("a.Spell", LAYOUT).stableId(7).build());
    assertThat(world.has(entity, ComponentType.builder("a.Spell", LAYOUT).stableId(7).build()))
        .isTrue();
    assertRefused(
        ComponentError.TYPE_COLLISION,
        () -> world.register(ComponentType.builder("a.Spell", Layout.EMPTY).stableId(7).build()));
    assertRefused(
        ComponentError.TYPE_COLLISION,
        () -> world.register(ComponentType.builder("Curse", LAYOUT).stableId(7).build()));
    assertRefused(ComponentError.UNKNOWN_NAME, () -> world.componentType("Curse"));
    world.register(ComponentType.builder("b.Spell", LAYOUT).build());
    assertRefused(ComponentError.UNKNOWN_NAME, () -> world.componentType("Spell"))
        .hasMessageContaining("[a.Spell, b.Spell]");
  }
}
