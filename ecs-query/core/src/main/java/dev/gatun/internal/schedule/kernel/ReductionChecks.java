package dev.gatun.internal.schedule.kernel;

/**
 * For each method of a reduction that can throw, whether it would not. Lanes put those calls off
 * until later rows are stored, so a row that fails its check runs as scalar code instead. The
 * compiler finds these by name.
 */
final class ReductionChecks {
  private ReductionChecks() {}

  /** For a sum of so many fields. */
  static final class OfSum {
    private OfSum() {}

    static boolean add(int fields, double value) {
      return fields == 1;
    }

    static boolean add(int fields, double a, double b) {
      return fields == 2;
    }

    static boolean add(int fields, double a, double b, double c) {
      return fields == 3;
    }

    static boolean add(int fields, double a, double b, double c, double d) {
      return fields == 4;
    }

    static boolean add(int fields, double a, double b, double c, double d, double e) {
      return fields == 5;
    }

    static boolean add(int fields, double a, double b, double c, double d, double e, double f) {
      return fields == 6;
    }

    static boolean addTo(int fields, int field, double value) {
      return field >= 0 && field < fields;
    }
  }

  /** For a histogram of so many bins. */
  static final class OfHistogram {
    private OfHistogram() {}

    static boolean add(int bins, int bin) {
      return bin >= 0 && bin < bins;
    }

    static boolean add(int bins, double value, double low, double high) {
      return low < high;
    }
  }
}
