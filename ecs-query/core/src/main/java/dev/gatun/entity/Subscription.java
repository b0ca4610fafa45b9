package dev.gatun.entity;

/** A registered callback. */
public interface Subscription extends AutoCloseable {
  /** Stops the calls. Closing it again, or after its world, does nothing. */
  @Override
  void close();
}
