package dev.gatun.internal.schedule.trace;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Streams spans as JSON in the Trace Event Format, which Perfetto opens. Thread-safe. */
public final class TraceFile {
  private final Path file;
  private final Writer out;
  private final Set<Long> namedThreads = new HashSet<>();
  private final long origin = System.nanoTime();
  private @Nullable IOException failure;
  private boolean closed;

  TraceFile(Path file) {
    this.file = file;
    try {
      out = Files.newBufferedWriter(file);
    } catch (IOException e) {
      throw failed(e);
    }
    append("{\"traceEvents\":[\n");
    append("{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"Gatun\"}}");
  }

  synchronized boolean isClosed() {
    return closed;
  }

  synchronized void write(String category, String name, long tick, long start, long end) {
    Thread thread = Thread.currentThread();
    String head = ",\n{\"pid\":1,\"tid\":" + thread.threadId();
    if (namedThreads.add(thread.threadId())) {
      append(head + ",\"ph\":\"M\",\"name\":\"thread_name\"");
      append(",\"args\":{\"name\":" + quote(thread.getName()) + "}}");
    }
    append(head + ",\"ph\":\"X\",\"cat\":" + quote(category) + ",\"name\":" + quote(name));
    append(",\"ts\":" + micros(start - origin) + ",\"dur\":" + micros(end - start));
    append(",\"args\":{\"tick\":" + tick + "}}");
  }

  /** Completes the file, and throws if any of it could not be written. */
  public synchronized void close() {
    if (closed) {
      return;
    }
    append("\n]}\n");
    closed = true;
    try {
      out.close();
    } catch (IOException e) {
      failure = failure == null ? e : failure;
    }
    if (failure != null) {
      throw failed(failure);
    }
  }

  /** A full disk must not fail a tick, so the failure waits for {@link #close}. */
  private void append(String text) {
    try {
      if (!closed && failure == null) {
        out.write(text);
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  private GatunException failed(IOException cause) {
    return ScheduleError.TRACE_FAILED.exception(
        "The trace %s could not be written (%s). Give a file in a folder that exists and has room."
            .formatted(file, cause.getClass().getSimpleName()),
        cause);
  }

  private static String micros(long nanos) {
    return BigDecimal.valueOf(nanos, 3).toPlainString();
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
