package dev.gatun.internal.schedule.run;

import dev.gatun.component.ComponentType;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.query.CachedQuery;
import dev.gatun.internal.query.RowType;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Entities;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.query.Rows;
import dev.gatun.system.Expects;

/** Finds the entities that are meant for a system but lack one of its components. */
final class Expectation {
  private final WorldCore core;
  private final String system;
  private final Definition.Expected expected;
  private final ComponentType<?> needed;
  private final CachedQuery<Row> lacking;

  Expectation(
      WorldCore core, String system, Definition.Expected expected, ComponentType<?> needed) {
    this.core = core;
    this.system = system;
    this.expected = expected;
    this.needed = needed;
    QuerySpec spec =
        QuerySpec.builder()
            .term(QuerySpec.Kind.WITH, expected.of().toArray(ComponentType<?>[]::new))
            .term(QuerySpec.Kind.WITHOUT, needed)
            .build();
    this.lacking = CachedQuery.direct(core.store(), core.events(), RowType.of(spec));
  }

  /** Reports or repairs them. The calling thread holds the world. */
  void enforce() {
    int count = lacking.count();
    if (count == 0) {
      return;
    } else if (expected.missing() == Expects.Missing.ADD) {
      var _ = core.queryEditor().add(lacking, needed);
      return;
    }
    try (Rows<Row> rows = lacking.rows()) {
      var _ = rows.next();
      throw ScheduleError.UNMET_EXPECTATION.exception(
          "The system %s expects every entity with %s to have %s, but entity %s has none (%s in all). Add it, or expect with missing = ADD."
              .formatted(system, expected.of(), needed, Entities.format(rows.entity()), count));
    }
  }
}
