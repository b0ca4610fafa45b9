package dev.gatun.schedule;

import dev.gatun.internal.schedule.edge.EdgePlan;
import dev.gatun.internal.schedule.edge.Groups;
import dev.gatun.system.At;

/**
 * What became of the edges of a system with {@link At} views, in its last run.
 *
 * @param groups how many groups of edges without conflicts there were
 * @param grouped the edges in those groups, which may use lanes and threads
 * @param serial the edges that ran one by one after them
 * @param skipped the edges that did not run, because an end was not alive
 */
public record EdgeCounts(int groups, int grouped, int serial, int skipped) {
  static EdgeCounts of(EdgePlan plan) {
    Groups groups = plan.groups();
    return new EdgeCounts(
        groups.count(), groups.grouped(), groups.size(Groups.SERIAL), plan.skipped());
  }
}
