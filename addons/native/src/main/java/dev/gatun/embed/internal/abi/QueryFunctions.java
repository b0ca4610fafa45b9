package dev.gatun.embed.internal.abi;

import dev.gatun.embed.internal.abi.ResourceAndEventFunctions.SubscriptionHandle;
import dev.gatun.embed.internal.raw.CBuffer;
import dev.gatun.embed.internal.raw.NativeCalls;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.state.CTerms;
import dev.gatun.embed.internal.state.Handles;
import dev.gatun.embed.internal.state.NativeQuery;
import dev.gatun.embed.internal.state.WorldBinding;
import dev.gatun.embed.internal.state.WorldHandle;
import dev.gatun.entity.Subscription;
import dev.gatun.memory.Lease;
import dev.gatun.memory.Slab;
import java.lang.invoke.MethodHandle;
import java.util.List;

/** The sections "Queries" and "Slabs and leases" of gatun.h. */
final class QueryFunctions {
  private static final MethodHandle ON_SLAB =
      NativeCalls.downcall(void.class, long.class, long.class);
  private static final MethodHandle AWAIT = NativeCalls.downcall(void.class, long.class);
  private static final int SLAB_BYTES = 24;

  private QueryFunctions() {}

  /** What a {@code gatun_lease} stands for. */
  private record LeaseHandle(WorldBinding binding) {}

  static void queryCreate(long world, long terms, long termCount, long result) {
    Pointers.required(result, "query");
    WorldBinding binding = WorldHandle.direct(world);
    NativeQuery query = new NativeQuery(binding, CTerms.read(binding.catalog(), terms, termCount));
    Pointers.setLong(result, binding.open(query, query::end));
  }

  static void queryClose(long query) {
    find(query).binding().close(query);
  }

  static void queryCount(long query, long count) {
    Pointers.setLong(Pointers.required(count, "count"), find(query).query().count());
  }

  static void queryBegin(long query, long chunks, long chunkCount) {
    Pointers.required(chunks, "chunks");
    Pointers.required(chunkCount, "chunk_count");
    NativeQuery found = find(query);
    Pointers.setLong(chunks, found.begin());
    Pointers.setLong(chunkCount, found.chunkCount());
  }

  static void queryVisited(long query, long chunkCount) {
    find(query).visited(chunkCount);
  }

  static void queryEnd(long query) {
    find(query).end();
  }

  static void slabs(long world, long slabs, long capacity, long count) {
    Pointers.required(count, "count");
    List<Slab> all = WorldHandle.of(world).store().slabs().slabs();
    int room = Pointers.count(slabs, capacity, Integer.MAX_VALUE, "slabs");
    for (int i = 0; i < Math.min(room, all.size()); i++) {
      write(all.get(i), slabs + (long) i * SLAB_BYTES);
    }
    Pointers.setLong(count, all.size());
  }

  static void onSlabRelease(long world, long callback, long user, long subscription) {
    Pointers.required(callback, "callback");
    WorldBinding binding = WorldHandle.direct(world);
    CBuffer buffer = new CBuffer();
    Subscription made =
        binding
            .world()
            .memory()
            .onSlabRelease(slab ->
                NativeCalls.call(ON_SLAB, callback, write(slab, buffer.reserve(SLAB_BYTES)), user));
    Pointers.setLongUnlessNull(
        subscription, binding.open(new SubscriptionHandle(binding), made::close));
  }

  static void queryLease(long query, long awaitDone, long user, long result) {
    Pointers.required(awaitDone, "await_done");
    Pointers.required(result, "lease");
    NativeQuery found = find(query);
    Lease lease = found.query().lease(() -> NativeCalls.call(AWAIT, awaitDone, user));
    Pointers.setLong(result, found.binding().open(new LeaseHandle(found.binding()), lease::close));
  }

  static void leaseClose(long lease) {
    Handles.get(lease, LeaseHandle.class, "lease").binding().close(lease);
  }

  private static NativeQuery find(long query) {
    NativeQuery found = Handles.get(query, NativeQuery.class, "query");
    found.binding().store().check();
    return found;
  }

  private static long write(Slab slab, long struct) {
    Pointers.setLong(struct, slab.id());
    Pointers.setLong(struct + 8, slab.memory().address());
    Pointers.setLong(struct + 16, slab.memory().byteSize());
    return struct;
  }
}
