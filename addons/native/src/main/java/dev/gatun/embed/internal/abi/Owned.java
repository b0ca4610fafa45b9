package dev.gatun.embed.internal.abi;

import dev.gatun.embed.internal.state.WorldBinding;

/**
 * Handles on which the only call is closing them. Each kind has its class, so that mixing them up
 * is caught.
 */
final class Owned {
  private Owned() {}

  record OfSubscription(WorldBinding binding) {}

  record OfLease(WorldBinding binding) {}
}
