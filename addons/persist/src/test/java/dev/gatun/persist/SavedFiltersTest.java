package dev.gatun.persist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.persist.Samples.Frozen;
import dev.gatun.persist.Samples.Health;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What change filters report after a load. */
class SavedFiltersTest {
  private static final QuerySpec BORN = QuerySpec.builder().added(Health.class).build();

  @AutoClose private final World world = World.create();
  @AutoClose private final World other = World.create();
  @TempDir Path folder;
  private final List<Long> seen = new ArrayList<>();

  @Test
  void aScheduleGoesOnWithWhatItsSystemsHadYetToSee() {
    List<Long> all = Stream.generate(() -> world.spawn(Health.class)).limit(4).toList();
    world.disable(all.get(3));
    try (Schedule schedule = twoATick(world);
        Schedule twin = twoATick(other)) {
      schedule.tick(1);
      world.disable(all.getFirst());
      SaveFile.save(schedule, folder.resolve("save"));
      SaveFile.load(twin, folder.resolve("save"));
      all.forEach(other::enable);
      twin.tick(1);
      twin.tick(1);
    }
    assertThat(seen).isEqualTo(all);
  }

  @Test
  void aWorldAloneHasOnlyWhatNoQueryRanOnAsAdded() {
    long old = world.spawn(Health.class);
    try (Schedule schedule = twoATick(world);
        Schedule twin = twoATick(other)) {
      schedule.tick(1);
      long late = world.spawn(Health.class);
      SaveFile.save(world, folder.resolve("save"));
      SaveFile.load(other, folder.resolve("save"));
      twin.tick(1);
      assertThat(seen).containsExactly(old, late);
    }
  }

  @Test
  void theQueriesOfAWorldGoBackToTheirPlacesAtItsLastSave() {
    QuerySpec thawed = QuerySpec.builder().removed(Frozen.class).build();
    QuerySpec hurt = QuerySpec.builder().changed(Health.class).build();
    List<Query<Row>> quick = Stream.of(BORN, thawed, hurt).map(world::query).toList();
    List<Query<Row>> slow = Stream.of(BORN, thawed, hurt).map(world::query).toList();
    world.remove(world.spawn(Health.class, Frozen.class), Frozen.class);
    quick.forEach(query -> query.forEach(row -> seen.add(row.entity())));

    SaveFile.save(world, folder.resolve("save"));
    SaveFile.load(world, folder.resolve("save"));
    assertThat(quick.stream().map(Query::count)).containsExactly(0, 0, 1);
    assertThat(slow.stream().map(Query::count)).containsExactly(1, 1, 1);
  }

  private Schedule twoATick(World of) {
    SystemSpec system =
        SystemSpec.builder("setUp")
            .query(BORN)
            .once(context -> {
              int limit = seen.size() + 2;
              context
                  .query(BORN)
                  .forEachWhile(row -> seen.add(row.entity()) && seen.size() < limit);
            });
    return Schedule.builder(of).add(system).build();
  }
}
