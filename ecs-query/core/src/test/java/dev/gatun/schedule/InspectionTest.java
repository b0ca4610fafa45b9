package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ScheduleError;
import dev.gatun.memory.Entities;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Fixtures.Speed;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.system.Phase;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectionTest {
  private static final QuerySpec MOVERS =
      QuerySpec.builder().write(Spot.class).read(Speed.class).build();
  private static final QuerySpec SPEEDS = QuerySpec.builder().write(Speed.class).build();
  private static final SystemSpec PUSH =
      SystemSpec.builder("push").stateless().each(SPEEDS, (row, context) -> {});
  private static final SystemSpec MOVE =
      SystemSpec.builder("move").eachChunk(MOVERS, (chunk, context) -> {});
  private static final SystemSpec SAY =
      SystemSpec.builder("say \"é\"\n").once(context -> context.commands().spawn());

  @AutoClose private final World world = World.create();
  @TempDir private Path folder;

  @Test
  void thePlanGivesTheReasonForEachEdge() {
    SystemSpec log = SystemSpec.builder("log").once(context -> {});
    try (Schedule schedule =
        Fixtures.eager(world, 2)
            .add(
                PUSH, MOVE, log.after("push"), log.inPhase(Phase.LAST).onCallingThread().disabled())
            .build()) {
      assertThat(schedule.explain())
          .isEqualTo(
              """
              Phase update
                push: each entity; may be split
                move: each chunk; not split, because it is a lambda that is not declared stateless
                  after push: push writes Speed, which move reads
                log: once
                  after push: log is declared after push
              Phase last
                log#2: once; on the calling thread; disabled
              """);
      assertThat(schedule.ambiguities())
          .containsExactly(new Ambiguity("push", "move", "push writes Speed, which move reads"));
    }
  }

  @Test
  void mermaidKeepsNamesAsText() {
    try (Schedule schedule =
        Fixtures.eager(world, 2).add(PUSH, MOVE, SAY.inPhase(Phase.LAST)).build()) {
      assertThat(schedule.toMermaid())
          .isEqualTo(
              """
              flowchart TD
                subgraph p0["update"]
                  p0s0["push"]
                  p0s1["move"]
                  p0s0 -->|"push writes Speed, which move reads"| p0s1
                end
                subgraph p1["last"]
                  p1s0["say #34;é#34;#10;"]
                end
                p0 ==> p1
              """);
    }
  }

  @Test
  void itSaysWhyASystemSkipsAnEntityAndWhichNeverMatched() {
    long entity = world.spawn(Speed.class);
    try (Schedule schedule = Fixtures.eager(world, 2).add(PUSH, MOVE, SAY).build()) {
      Fixtures.tick(schedule, 3);
      schedule.setEnabled("push", false);

      assertThat(schedule.neverMatched()).containsExactly("move");
      assertThat(schedule.explain(entity, "move"))
          .isEqualTo("move skips entity %s: it has no Spot.", Entities.format(entity));
      assertThat(schedule.explain(entity, "push"))
          .startsWith("push visits")
          .endsWith("The system is disabled.");
    }
  }

  @Test
  void itTimesEachSystem() {
    try (Schedule schedule =
        Fixtures.eager(world, 1)
            .add(SystemSpec.builder("nap").once(context -> Thread.sleep(5)).every(2))
            .build()) {
      Fixtures.tick(schedule, 4);
      SystemInfo nap = schedule.systems().getFirst();

      assertThat(nap.runs()).isEqualTo(2);
      assertThat(nap.lastTime()).isGreaterThanOrEqualTo(Duration.ofMillis(5));
      assertThat(nap.totalTime()).isGreaterThanOrEqualTo(nap.lastTime().plusMillis(5));
    }
  }

  @Test
  void aTraceCoversTheTicksWhileItIsOpen() throws IOException {
    world.spawnMany(100, List.of(Speed.class));
    Path file = folder.resolve("trace.json");
    try (Schedule schedule = Fixtures.eager(world, 2).add(PUSH, SAY).build()) {
      assertFails(
          ScheduleError.TRACE_FAILED, () -> schedule.trace(folder.resolve("absent/trace.json")));
      schedule.tick(1);
      try (Trace _ = schedule.trace(file)) {
        schedule.tick(1);
      }
      schedule.tick(1);
    }
    List<String> lines = Files.readAllLines(file);

    assertThat(lines).startsWith("{\"traceEvents\":[").endsWith("]}");
    assertThat(lines)
        .filteredOn(line -> line.contains("\"ph\":\"X\""))
        .allMatch(
            line -> line.matches(".*,\"ts\":[0-9.]+,\"dur\":[0-9.]+,\"args\":\\{\"tick\":2}},?"));
    assertThat(String.join("", lines))
        .contains(
            "\"cat\":\"tick\"",
            "\"cat\":\"phase\",\"name\":\"update\"",
            "\"cat\":\"piece\",\"name\":\"push\"",
            "\"thread_name\"",
            "\"cat\":\"commands\",\"name\":\"say \\u0022\\u00e9\\u0022\\u000a\"");
  }

  @Test
  void theFlightRecorderGetsEvents() throws IOException {
    Path file = folder.resolve("flight.jfr");
    try (Schedule schedule = Fixtures.eager(world, 1).add(MOVE).build();
        Recording recording = new Recording()) {
      recording.start();
      schedule.tick(1);
      recording.dump(file);
    }
    assertThat(RecordingFile.readAllEvents(file))
        .filteredOn(event -> event.getEventType().getName().equals("dev.gatun.Span"))
        .extracting(event ->
            event.getString("level") + " " + event.getString("name") + " " + event.getLong("tick"))
        .containsExactlyInAnyOrder("TICK tick 1", "PHASE update 1", "SYSTEM move 1");
  }
}
