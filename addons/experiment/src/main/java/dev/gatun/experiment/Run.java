package dev.gatun.experiment;

import java.io.Serializable;
import java.util.List;

/**
 * One run of a sweep.
 *
 * @param number its place in the sweep, from 0, which decides nothing but the order of rows
 * @param replicate its place among the runs with these parameters, from 0
 * @param seed that of its world
 * @param parameters a cell for each component of the record, with an enum as its name
 */
public record Run(int number, int replicate, long seed, List<Object> parameters)
    implements Serializable {
  /** Copies the list. */
  public Run {
    parameters = List.copyOf(parameters);
  }
}
