package dev.gatun.embed.internal.state;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.CBuffer;
import dev.gatun.embed.internal.raw.NativeCalls;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.SystemBuilder;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.system.SystemContext;
import dev.gatun.system.Time;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes a {@code gatun_system_fn} a system. */
public final class NativeSystem {
  private static final int RUN_BYTES = 48;

  private final WorldBinding binding;
  private final String name;
  private final CTerms terms;
  private final MemorySegment function;
  private final long user;

  /** The schedule keeps one context for each of a system's threads. */
  private final Map<SystemContext, Worker> workers = new ConcurrentHashMap<>();

  /** What one thread of the system hands to C. */
  private record Worker(WorldHandle.OfSystem world, long handle, ChunkArray chunks, CBuffer run) {}

  public NativeSystem(WorldBinding binding, String name, CTerms terms, long function, long user) {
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
      Worker worker = workerOf(context, true);
      if (query != null) {
        context.query(query).forEachChunk(worker.chunks());
      }
      run(worker, context.time());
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
              Worker worker = workerOf(context, false);
              worker.chunks().accept(chunk);
              run(worker, context.time());
            });
  }

  /** Returns a system that has the world to itself. */
  public SystemSpec exclusive() {
    if (terms.query() != null || terms.hasSystemTerms()) {
      throw EmbedError.BAD_CONSTANT.exception(
          "The exclusive system %s has terms. Drop them, and use queries inside it."
              .formatted(name));
    }
    CBuffer run = new CBuffer();
    return SystemSpec.exclusive(
        name, world -> call(run, binding.handle(), 0, 0, world.resource(Time.class)));
  }

  void close() {
    workers.values().forEach(worker -> binding.close(worker.handle()));
  }

  private SystemBuilder builder() {
    SystemBuilder builder = SystemSpec.builder(name);
    terms.declareTo(builder);
    return builder;
  }

  private Worker workerOf(SystemContext context, boolean whole) {
    binding.checkOpen();
    Worker worker = workers.get(context);
    if (worker == null) {
      ChunkArray chunks = new ChunkArray(terms.columns());
      WorldHandle.OfSystem world =
          new WorldHandle.OfSystem(binding, name, terms, context, whole ? chunks : null);
      worker = new Worker(world, binding.open(world, () -> {}), chunks, new CBuffer());
      workers.put(context, worker);
    }
    worker.chunks().clear();
    return worker;
  }

  private void run(Worker worker, Time time) {
    worker.world().calledOn(Thread.currentThread());
    try {
      call(worker.run(), worker.handle(), worker.chunks().write(), worker.chunks().count(), time);
    } finally {
      worker.world().calledOn(null);
    }
  }

  private void call(CBuffer buffer, long world, long chunks, int chunkCount, Time time) {
    long run = buffer.reserve(RUN_BYTES);
    Pointers.setLong(run, world);
    Pointers.setLong(run + 8, chunks);
    Pointers.setLong(run + 16, chunkCount);
    Pointers.setDouble(run + 24, time.preciseDelta());
    Pointers.setDouble(run + 32, time.elapsed());
    Pointers.setLong(run + 40, time.tick());
    binding.enterCallback();
    try {
      binding.checkOpen();
      LastError.check(NativeCalls.system(function, run, user));
    } finally {
      binding.leaveCallback();
      Reference.reachabilityFence(buffer);
    }
  }
}
