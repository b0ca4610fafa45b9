package dev.gatun.render;

/**
 * What the last frame cost.
 *
 * @param entities how many entities the layers matched, before culling
 * @param chunks how many chunks they lay in
 * @param bytesCopied how many bytes of columns were copied
 * @param prepareNanos CPU time to gather chunks, copy columns and record commands
 * @param intervalNanos time from the end of the previous {@link Renderer#render} to the end of this
 */
public record FrameStats(
    int entities, int chunks, long bytesCopied, long prepareNanos, long intervalNanos) {}
