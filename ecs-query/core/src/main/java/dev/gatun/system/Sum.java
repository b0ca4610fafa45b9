package dev.gatun.system;

/**
 * Adds up numbers from all rows, to the same bits on any number of threads. When the system ends,
 * the totals replace the resource {@code R}, or add to those that an earlier system gave in this
 * step and that no system has read. Valid during the call that gets it.
 *
 * {@snippet :
 * record Momentum(double x, double y) {}
 *
 * @Each
 * static void measure(MassRef m, VelocityRef v, Sum<Momentum> sum) {
 *   sum.add(m.value() * v.x(), m.value() * v.y());
 * }
 * }
 *
 * <p>{@code add} takes one number for each field of {@code R}, in the record's order, and any other
 * count throws E409. {@link #addTo} serves single fields, and records of more than six.
 *
 * <p>The order is fixed, and each field has the bits that a sum of its own would have: row {@code
 * r} adds to partial sum {@code r % 16} of its chunk, the partial sums are added in order, and then
 * the chunks. All of that is in double precision.
 *
 * @param <R> a record of one or more {@code double} or {@code float} fields
 */
public interface Sum<R extends Record> {
  /** Adds to a record of one field. */
  void add(double value);

  /** Adds to each field of a record of two. */
  void add(double a, double b);

  /** Adds to each field of a record of three. */
  void add(double a, double b, double c);

  /** Adds to each field of a record of four. */
  void add(double a, double b, double c, double d);

  /** Adds to each field of a record of five. */
  void add(double a, double b, double c, double d, double e);

  /** Adds to each field of a record of six. */
  void add(double a, double b, double c, double d, double e, double f);

  /** Adds to the field at this place in the record, counted from 0. Any other place throws E409. */
  void addTo(int field, double value);
}
