package dev.gatun.simd.flow;

import java.lang.invoke.MethodHandle;

/**
 * A function that runs in scalar code, such as reading a resource's field.
 *
 * @param handle takes and returns {@linkplain Type#carrier carriers}, and never throws
 * @param mutable whether a side effect could change its result
 */
public record HostRead(MethodHandle handle, boolean mutable) {}
