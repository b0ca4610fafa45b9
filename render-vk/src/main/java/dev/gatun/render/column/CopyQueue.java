package dev.gatun.render.column;

import dev.gatun.render.vk.Recorder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Collects a frame's copies, and shares a large batch with idle cores: one cannot fill the bus. */
final class CopyQueue {
  private static final long BYTES_FOR_EACH_HELPER = 2 << 20;
  private static final int MAX_HELPERS = 3;
  private static final int RANGES_A_CLAIM = 8;

  private final List<SlabBuffer> buffers = new ArrayList<>();
  private final AtomicInteger claimed = new AtomicInteger();
  private final ForkJoinTask<?>[] helpers =
      Stream.generate(() -> ForkJoinTask.adapt(this::work))
          .limit(Math.min(MAX_HELPERS, Runtime.getRuntime().availableProcessors() - 1))
          .toArray(ForkJoinTask<?>[]::new);
  private long[] ranges = new long[64];
  private long bytes;

  void clear() {
    buffers.clear();
    bytes = 0;
  }

  void add(SlabBuffer buffer, long offset, long length) {
    int at = 2 * buffers.size();
    if (at == ranges.length) {
      ranges = Arrays.copyOf(ranges, 2 * at);
    }
    ranges[at] = offset;
    ranges[at + 1] = length;
    buffers.add(buffer);
    bytes += length;
  }

  long bytes() {
    return bytes;
  }

  /** Copies all ranges into the mirrors, and records the transfers of those that are staged. */
  @SuppressWarnings("FutureReturnValueIgnored") // Each helper is joined below.
  void run(Recorder recorder) {
    claimed.set(0);
    long helping = Math.min(helpers.length, bytes / BYTES_FOR_EACH_HELPER);
    for (int i = 0; i < helping; i++) {
      helpers[i].reinitialize();
      helpers[i].fork();
    }
    try {
      for (int first = 0, end; first < buffers.size(); first = end) {
        end = first + 1;
        while (end < buffers.size() && buffers.get(end).equals(buffers.get(first))) {
          end++;
        }
        buffers.get(first).upload(recorder, ranges, first, end);
      }
      work();
    } finally {
      for (int i = (int) helping - 1; i >= 0; i--) {
        helpers[i].join();
      }
    }
  }

  private void work() {
    int count = buffers.size();
    for (int first; (first = claimed.getAndAdd(RANGES_A_CLAIM)) < count; ) {
      for (int i = first; i < Math.min(count, first + RANGES_A_CLAIM); i++) {
        buffers.get(i).refresh(ranges[2 * i], ranges[2 * i + 1]);
      }
    }
  }
}
