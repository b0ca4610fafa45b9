package dev.gatun.error;

/** Failures of spaces, lattices and places. */
public enum SpaceError implements ErrorCode {
  /** A size, radius or capacity is out of range, or lattices that must share a space do not. */
  BAD_SPACE(601),
  /** A number is no cell of the space. */
  NO_SUCH_CELL(602),
  /** A lattice or places are used before they are created, or are created twice. */
  NOT_CREATED(603),
  /** A component cannot be a lattice's, or lacks the fields that places need. */
  UNSUITED_COMPONENT(604),
  /** More entities were put in a cell than it can hold. */
  CELL_OVERFULL(605);

  private final int number;

  SpaceError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
