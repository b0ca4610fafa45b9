package dev.gatun.internal.schedule;

import dev.gatun.internal.state.UnsavedState;
import dev.gatun.internal.world.WorldCore;
import java.util.ArrayList;
import java.util.List;

/** The schedules of one world that are not closed, whose memory goes when the world's does. */
final class OpenSchedules implements UnsavedState {
  private final List<ScheduleGraph> graphs = new ArrayList<>();

  static OpenSchedules of(WorldCore core) {
    return core.extension(
        OpenSchedules.class,
        world -> {
          OpenSchedules schedules = new OpenSchedules();
          world.store().attach(schedules);
          return schedules;
        });
  }

  void add(ScheduleGraph graph) {
    graphs.add(graph);
  }

  void remove(ScheduleGraph graph) {
    graphs.remove(graph);
  }

  @Override
  public String name() {
    return "schedules";
  }

  @Override
  public void close() {
    graphs.forEach(ScheduleGraph::close);
  }
}
