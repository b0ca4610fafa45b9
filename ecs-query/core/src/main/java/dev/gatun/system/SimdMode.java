package dev.gatun.system;

/** When a schedule runs {@link Each} systems on SIMD lanes. All modes give the same results. */
public enum SimdMode {
  /** Uses lanes once they have warmed up in the background and were measured to be faster. */
  AUTO,
  /** Uses lanes from the first tick, which is very slow until the JIT has compiled them. */
  FORCE,
  /** Uses scalar loops alone. */
  OFF
}
