package dev.gatun.internal.schedule.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class PoolTest {
  @Test
  void anIdleWorkerIsAParkedDaemonThatEndsWithItsPool() throws InterruptedException {
    Pool pool = new Pool(2, 0, Long.MAX_VALUE);
    Thread worker = workerOf(pool);
    while (!pool.equals(LockSupport.getBlocker(worker))) {
      Thread.sleep(1);
    }
    assertThat(worker.isDaemon()).isTrue();

    pool.close();
    worker.join();
  }

  @Test
  void aWorkerEndsWhenItsKeepAliveIsOverAndAnotherTakesItsPlace() throws InterruptedException {
    Pool pool = new Pool(2, 0, 0);
    Thread first = workerOf(pool);
    first.join();

    assertThat(workerOf(pool)).isNotEqualTo(first);
  }

  /** Runs two pieces that wait for each other, and returns the thread that helped. */
  private static Thread workerOf(Pool pool) {
    CyclicBarrier meeting = new CyclicBarrier(2);
    AtomicReferenceArray<Thread> byRank = new AtomicReferenceArray<>(2);
    LoopJob job =
        new LoopJob(
            pool,
            new Object(),
            (rank, _) -> {
              byRank.set(rank, Thread.currentThread());
              meeting.await();
            });
    assertThat(job.run(2)).isNull();
    return byRank.get(1);
  }
}
