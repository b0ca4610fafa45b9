package dev.gatun.relation;

/** What despawning the target of a link does. Despawning its source always just removes it. */
public enum Cleanup {
  /** The link is removed, and its source lives on. */
  UNLINK,
  /** The source is despawned too, even if it has other targets. */
  DESPAWN_SOURCE,
  /** The despawn is refused, unless the same call despawns the source too. */
  REFUSE
}
