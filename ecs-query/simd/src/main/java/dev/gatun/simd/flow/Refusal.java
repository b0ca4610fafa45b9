package dev.gatun.simd.flow;

/** A method cannot take a faster path. The message is a phrase that follows "it". */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String remedy;
  private final boolean canBeRewritten;

  /** For a reason that is not the user's to mend. */
  public Refusal(String reason) {
    this(reason, Remedy.NONE);
  }

  public Refusal(String reason, Remedy remedy) {
    this(reason, remedy.advice(), remedy != Remedy.NONE && remedy != Remedy.SPLIT);
  }

  public Refusal(String reason, String remedy) {
    this(reason, remedy, true);
  }

  private Refusal(String reason, String remedy, boolean canBeRewritten) {
    super(reason, null, false, false);
    this.remedy = remedy;
    this.canBeRewritten = canBeRewritten;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  /** Returns whether the remedy is more than to move the code elsewhere. */
  public boolean canBeRewritten() {
    return canBeRewritten;
  }

  /** Returns what to do about it, as the end of a sentence that gives the reason. */
  public String advice() {
    return remedy.isEmpty() ? "" : "; to use lanes, " + remedy;
  }
}
