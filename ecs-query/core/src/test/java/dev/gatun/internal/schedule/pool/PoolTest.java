package dev.gatun.internal.schedule.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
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

  @Test
  void aHelperStartsOnTheRangeThatItAsksForUnlessThatIsTaken() {
    Pool pool = new Pool(4);
    pool.close();
    for (int wanted : new int[] {2, 0}) {
      List<Integer> order = new ArrayList<>();
      LoopJob.Body body =
          (_, piece) -> {
            order.add(piece);
            if (piece == 0) {
              assertThat(pool.helpOnce(null, wanted)).isTrue();
            }
          };
      assertThat(new RangeJob(pool, this, body).run(8)).isNull();
      assertThat(order)
          .isEqualTo(
              wanted == 2 ? List.of(0, 4, 5, 6, 7, 1, 2, 3) : List.of(0, 2, 3, 4, 5, 6, 7, 1));
    }
  }

  @Test
  void aJobHasNoMoreRanksThanPieces() {
    Pool pool = new Pool(16);
    pool.close();
    for (int worker = 1; worker < 16; worker++) {
      int wanted = worker;
      List<Integer> ranks = new ArrayList<>();
      LoopJob.Body body =
          (rank, piece) -> {
            ranks.add(rank);
            if (piece == 0) {
              assertThat(pool.helpOnce(null, wanted)).isTrue();
            }
          };
      assertThat(new RangeJob(pool, this, body).run(2)).isNull();
      assertThat(ranks).containsExactly(0, 1);
    }
  }

  /** More owners than the pool first has places for, with helpers that arrive together. */
  @Test
  void eachPieceRunsOnceAndNoTwoThreadsShareARank() throws Exception {
    Pool pool = new Pool(8);
    Object family = new Object();
    try (ExecutorService owners = Executors.newFixedThreadPool(6)) {
      List<Callable<Void>> runs = new ArrayList<>();
      for (int owner = 0; owner < 6; owner++) {
        boolean ranges = owner % 2 == 0;
        runs.add(() -> runOften(pool, family, ranges));
      }
      for (Future<Void> run : owners.invokeAll(runs)) {
        run.get();
      }
    } finally {
      pool.close();
    }
  }

  private static Void runOften(Pool pool, Object family, boolean ranges) {
    int[] visits = new int[40];
    var byRank = new AtomicReferenceArray<Thread>(pool.threads());
    LoopJob.Body body =
        (rank, piece) -> {
          assertThat(byRank.compareAndExchange(rank, null, Thread.currentThread()))
              .isIn(null, Thread.currentThread());
          visits[piece]++;
          LockSupport.parkNanos(1);
        };
    IntFunction<Throwable> job =
        ranges ? new RangeJob(pool, family, body)::run : new LoopJob(pool, family, body)::run;
    for (int run = 0; run < 200; run++) {
      int pieces = 1 + run % visits.length;
      Arrays.fill(visits, 0);
      IntStream.range(0, pool.threads()).forEach(rank -> byRank.set(rank, null));
      assertThat(job.apply(pieces)).isNull();
      assertThat(Arrays.copyOf(visits, pieces)).containsOnly(1);
      assertThat(Arrays.stream(visits).sum()).isEqualTo(pieces);
    }
    return null;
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
