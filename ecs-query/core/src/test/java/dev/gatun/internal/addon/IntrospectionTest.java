package dev.gatun.internal.addon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Event;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.addon.Introspection.QueryInfo;
import dev.gatun.internal.addon.Introspection.SystemEntry;
import dev.gatun.internal.addon.Introspection.TableInfo;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class IntrospectionTest {
  @Component
  record Heat(int degrees) {}

  @Component
  record Fuel(long litres) {}

  @Event
  record Spark(int size) {}

  private static final ComponentType<Heat> HEAT = ComponentType.of(Heat.class);
  private static final ComponentType<Fuel> FUEL = ComponentType.of(Fuel.class);
  private static final QuerySpec BURNING =
      QuerySpec.builder().write(Heat.class).read(Fuel.class).build();

  @AutoClose private final World world = World.create();
  private final Introspection look = Engine.of(world).introspection();

  @Test
  void listsTypesEntitiesAndTables() {
    long gone = world.spawn(new Heat(1));
    long hot = world.spawn(new Heat(2));
    long tank = world.spawn(new Fuel(3), new Heat(4));
    world.despawn(gone);
    world.writer(Spark.class).send(new Spark(1));

    assertThat(look.types()).contains(HEAT, FUEL, ComponentType.of(Spark.class));
    assertThat(look.entities()).containsExactly(hot, tank);
    List<TableInfo> tables = look.tables();
    world.spawnMany(10_000, List.of(new Heat(5)));

    assertThat(tables).extracting(TableInfo::entities).containsExactly(1, 1);
    assertThat(tables.getLast().types()).containsExactlyInAnyOrder(HEAT, FUEL);
    TableInfo grown = look.tables().getFirst();
    assertThat(grown.entities()).isEqualTo(10_001);
    assertThat(grown.chunks()).isGreaterThan(1);
    assertThat(grown.bytes()).isGreaterThanOrEqualTo(10_001L * (Long.BYTES + Integer.BYTES));
    assertThat(look.systems()).isEmpty();
  }

  @Test
  void listsSystemsInOrderWithTheirAccessAndQueries() {
    world.spawn(new Heat(1));
    world.spawn(new Heat(2), new Fuel(3));
    SystemSpec burn = SystemSpec.builder("burn").each(BURNING, (row, context) -> {});
    SystemSpec light = SystemSpec.builder("light").once(context -> {}).before("burn");
    try (Schedule schedule = Schedule.builder(world).add(burn, light).build()) {
      List<SystemEntry> systems = Engine.of(schedule).introspection().systems();

      assertThat(systems)
          .extracting(system -> system.info().name())
          .containsExactly("light", "burn");
      assertThat(systems.getLast().access().writes()).containsExactly(HEAT);
      assertThat(systems.getLast().access().reads()).containsExactly(FUEL);
      assertThat(systems.getLast().queries())
          .containsExactly(new QueryInfo(BURNING, List.of(look.tables().getLast())));
    }
  }

  @Test
  void lookingUsesUpNoChangeAndEndsNoView() {
    long entity = world.spawn(new Heat(1));
    Query<?> changed = world.query(QuerySpec.builder().changed(Heat.class).build());
    long hash = world.stateHash();
    HeatMut heat = world.view(entity, HeatMut.class);

    assertThat(look.query(changed).tables()).isEqualTo(look.tables());
    var _ = look.version(changed, List.of(HEAT));

    heat.degrees(heat.degrees());
    assertThat(changed.count()).isEqualTo(1);
    assertThat(world.stateHash()).isEqualTo(hash);
  }

  @Test
  void aVersionFollowsOnlyTheRowsAndTheNamedComponents() {
    long entity = world.spawn(new Heat(1), new Fuel(2));
    Query<?> query = world.query(BURNING);
    long first = look.version(query, List.of(HEAT));

    world.set(entity, new Fuel(3));
    assertThat(look.version(query, List.of(HEAT))).isEqualTo(first);
    world.set(entity, new Heat(4));
    long second = look.version(query, List.of(HEAT));
    assertThat(second).isNotEqualTo(first);
    world.spawn(new Heat(1), new Fuel(2));
    assertThat(look.version(query, List.of(HEAT))).isNotIn(first, second);
  }

  @Test
  void refusesAnotherWorldsQueryAndWhatIsClosed() {
    try (World other = World.create()) {
      assertRefused(WorldError.OTHER_WORLD, () -> look.query(other.query(BURNING)));
    }
    Schedule schedule = Schedule.builder(world).build();
    Introspection ofSchedule = Engine.of(schedule).introspection();
    schedule.close();
    assertRefused(ScheduleError.SCHEDULE_CLOSED, ofSchedule::systems);
    world.close();
    assertRefused(WorldError.CLOSED, look::tables);
  }

  private static void assertRefused(ErrorCode code, Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(GatunException.class, e -> assertThat(e.code()).isEqualTo(code));
  }
}
