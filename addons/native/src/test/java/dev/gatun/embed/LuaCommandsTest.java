package dev.gatun.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.ComponentType;
import dev.gatun.embed.lua.LuaHost;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Lua makes its calls through the C interface, so these cover both. */
class LuaCommandsTest {
  private static final String PRELUDE =
      """
      local world = require('gatun').world()
      local Owner = world:struct('Owner', 'int32_t age; gatun_entity pet;')
      local Leash = world:struct('Leash', 'gatun_entity pet;', nil, { storage = 'sparse' })
      local Pet = world:struct('Pet', 'int32_t legs;')
      local first, second = world:spawn(Owner, Leash), world:spawn(Owner, Leash)
      """;

  @AutoClose private final World world = World.create();
  @AutoClose private final Schedule schedule = Schedule.builder(world).build();
  @AutoClose private final LuaHost lua = LuaHost.open(world, schedule);

  @Test
  void idsThatPointersStoreBecomeReal() {
    lua.run(
        PRELUDE
            + """
            world:system('adopt', { write = { Owner }, lookup_write = { Leash } }, function(chunks)
              for n, owner in chunks do
                for i = 0, n - 1 do
                  owner[i].pet = world:spawn(Pet(4))
                  Leash.get_mut(chunks:entity(i)).pet = world:spawn(Pet(2))
                end
              end
            end)
            """);
    schedule.tick(1);

    assertThat(legsOfPets("Owner")).containsExactly(4L, 4L);
    assertThat(legsOfPets("Leash")).containsExactly(2L, 2L);
  }

  @Test
  void anImpossibleCommandCostsNoOther() {
    lua.run(
        PRELUDE
            + """
            world:system('quarrel', {}, function()
              world:set_name(first, 'Ann')
              world:set_name(second, 'Ann')
              world:set_parent(first, second)
              world:set_parent(second, first)
              world:spawn(Pet(4))
            end)
            """);
    schedule.tick(1);

    assertThat(world.skippedCommands()).isEqualTo(2);
    assertThat(world.entityCount()).isEqualTo(3);
  }

  @Test
  void anEventRefusesAProvisionalId() {
    lua.run(
        PRELUDE
            + """
            local Born = world:event('Born', 'gatun_entity pet;')
            world:system('herald', { send = Born }, function() Born.send(world:spawn(Pet)) end)
            """);

    assertThatThrownBy(() -> schedule.tick(1)).hasMessageContaining("E314");
  }

  private List<Long> legsOfPets(String holder) {
    ComponentType<?> type = world.componentType(holder);
    List<Long> legs = new ArrayList<>();
    world
        .query(QuerySpec.builder().term(QuerySpec.Kind.READ, type).build())
        .forEach(row -> {
          long pet = world.getStruct(row.entity(), type).getLong("pet");
          legs.add(world.getStruct(pet, world.componentType("Pet")).getLong("legs"));
        });
    return legs;
  }
}
