package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.command.CommandApplier;
import dev.gatun.internal.command.CommandBuffer;
import org.jspecify.annotations.Nullable;

/** One thread's commands. */
public record CommandOutbox(CommandApplier applier, CommandBuffer buffer) implements Outbox {
  @Override
  public long position() {
    return buffer.position();
  }

  @Override
  public @Nullable Throwable deliver(long from, long to, @Nullable Throwable failure) {
    return applier.apply(buffer, from, to, failure);
  }

  @Override
  public void clear() {
    buffer.clear();
  }

  @Override
  public void close() {
    buffer.close();
  }
}
