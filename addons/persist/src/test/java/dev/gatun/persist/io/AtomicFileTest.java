package dev.gatun.persist.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The failures are those into which the JDK turns the errors of Windows' MoveFileEx. */
class AtomicFileTest {
  private final List<Long> pauses = new ArrayList<>();

  @Test
  void aMoveWaitsForAProgramThatHoldsTheFile() throws IOException {
    Deque<IOException> failures =
        new ArrayDeque<>(
            List.of(
                new AccessDeniedException("save"),
                new FileSystemException(
                    "temporary", "save", "It is being used by another process")));
    AtomicFile.retry(
        () -> {
          if (!failures.isEmpty()) {
            throw failures.remove();
          }
        },
        pauses::add);
    assertThat(pauses).hasSize(2);
  }

  @Test
  void itGivesUpAfterAboutASecond() {
    assertFails(new AccessDeniedException("save"), pauses::add);
    assertThat(pauses.stream().mapToLong(Long::longValue).sum()).isBetween(500L, 2_000L);
  }

  @Test
  void whatWaitingCannotMendFailsAtOnce() {
    assertFails(new NoSuchFileException("temporary"), pauses::add);
    assertFails(
        new AtomicMoveNotSupportedException("temporary", "save", "Another disk"), pauses::add);
    assertThat(pauses).isEmpty();
  }

  @Test
  void anInterruptEndsTheWaitAndIsKept() {
    assertFails(
        new AccessDeniedException("save"),
        _ -> {
          throw new InterruptedException();
        });
    assertThat(Thread.interrupted()).isTrue();
  }

  private static void assertFails(IOException failure, AtomicFile.Pause pause) {
    AtomicFile.Move move =
        () -> {
          throw failure;
        };
    assertThatThrownBy(() -> AtomicFile.retry(move, pause)).isSameAs(failure);
  }
}
