package dev.gatun.embed.internal.state;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.NativeCalls;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.raw.Space;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.SystemBuilder;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.system.SystemContext;
import dev.gatun.system.Time;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes a {@code gatun_system_fn} a system. */
public final class NativeSystem {
  private static final int RUN_BYTES = 48;

  private final Binding binding;
  private final String name;
  private final CTerms terms;
  private final MemorySegment function;
  private final long user;

  /** The schedule keeps one context for each of a system's threads. */
  private final Map<SystemContext, Lane> lanes = new ConcurrentHashMap<>();

  private record Lane(SystemStage stage, long handle, ChunkArray chunks, Space run) {}

  public NativeSystem(Binding binding, String name, CTerms terms, long function, long user) {
    this.binding = binding;
    this.name = name;
    this.terms = terms;
    this.function = MemorySegment.ofAddress(Pointers.required(function, "callback"));
    this.user = user;
  }

  /** Returns a system that is called once, with all chunks. */
  public SystemSpec whole() {
    QuerySpec query = terms.query();
    SystemBuilder builder = builder();
    if (query != null) {
      binding.engine().checkChunkwise(query);
      builder.query(query);
    }
    return builder.once(context -> {
      Lane lane = laneOf(context, true);
      if (query != null) {
        context.query(query).forEachChunk(lane.chunks());
      }
      run(lane, context.time());
    });
  }

  /** Returns a system that is called for each chunk, and may be split. */
  public SystemSpec parallel() {
    QuerySpec query = terms.query();
    if (query == null) {
      throw EmbedError.BAD_CONSTANT.exception(
          "The parallel system %s has no terms that match chunks. Give it one, or drop the flag."
              .formatted(name));
    }
    return builder()
        .stateless()
        .eachChunk(
            query,
            (chunk, context) -> {
              Lane lane = laneOf(context, false);
              lane.chunks().accept(chunk);
              run(lane, context.time());
            });
  }

  /** Returns a system that has the world to itself. */
  public SystemSpec exclusive() {
    if (terms.query() != null || terms.hasSystemTerms()) {
      throw EmbedError.BAD_CONSTANT.exception(
          "The exclusive system %s has terms. Drop them, and use queries inside it."
              .formatted(name));
    }
    Space run = new Space();
    return SystemSpec.exclusive(
        name, world -> call(run, binding.handle(), 0, 0, world.resource(Time.class)));
  }

  void close() {
    lanes.values().forEach(lane -> binding.close(lane.handle()));
  }

  private SystemBuilder builder() {
    SystemBuilder builder = SystemSpec.builder(name);
    terms.declareTo(builder);
    return builder;
  }

  private Lane laneOf(SystemContext context, boolean whole) {
    binding.checkOpen();
    Lane lane = lanes.get(context);
    if (lane == null) {
      ChunkArray chunks = new ChunkArray(terms.columns());
      SystemStage stage = new SystemStage(binding, name, terms, context, whole ? chunks : null);
      lane = new Lane(stage, binding.open(stage, () -> {}), chunks, new Space());
      lanes.put(context, lane);
    }
    lane.chunks().clear();
    return lane;
  }

  private void run(Lane lane, Time time) {
    lane.stage().calledOn(Thread.currentThread());
    try {
      call(lane.run(), lane.handle(), lane.chunks().show(), lane.chunks().count(), time);
    } finally {
      lane.stage().calledOn(null);
    }
  }

  private void call(Space space, long world, long chunks, int chunkCount, Time time) {
    long run = space.reserve(RUN_BYTES);
    Pointers.setLong(run, world);
    Pointers.setLong(run + 8, chunks);
    Pointers.setLong(run + 16, chunkCount);
    Pointers.setDouble(run + 24, time.preciseDelta());
    Pointers.setDouble(run + 32, time.elapsed());
    Pointers.setLong(run + 40, time.tick());
    binding.enterCallback();
    try {
      binding.checkOpen();
      LastFailure.check(NativeCalls.system(function, run, user));
    } finally {
      binding.leaveCallback();
      java.lang.ref.Reference.reachabilityFence(space);
    }
  }
}
