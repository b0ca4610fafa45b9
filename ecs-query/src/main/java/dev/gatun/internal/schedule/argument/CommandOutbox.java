package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.command.CommandApplier;
import dev.gatun.internal.command.CommandBuffer;

/** One thread's commands. */
public record CommandOutbox(CommandApplier applier, CommandBuffer buffer) implements Outbox {
  @Override
  public long position() {
    return buffer.position();
  }

  @Override
  public void deliver(long from, long to) {
    applier.apply(buffer, from, to);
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
