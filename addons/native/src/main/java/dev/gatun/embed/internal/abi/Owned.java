package dev.gatun.embed.internal.abi;

import dev.gatun.embed.internal.state.Binding;

/**
 * Handles on which the only call is closing them. Each kind has its class, so that mixing them up
 * is caught.
 */
final class Owned {
  private Owned() {}

  record OfSubscription(Binding binding) {}

  record OfLease(Binding binding) {}
}
