package dev.gatun.experiment;

import static dev.gatun.experiment.Checks.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.experiment.error.ExperimentError;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepTest {
  @Test
  void aGridHasEveryCombinationInTheOrderOfTheRecord() {
    Sweep<Walk.Rules> sweep =
        Walk.sweep().vary("lazy", true, false).vary("walkers", 2, 1).replicates(2).build();
    assertThat(each(sweep, rules -> rules.walkers() + " " + rules.lazy()))
        .containsExactly(
            "2 true", "2 true", "2 false", "2 false", "1 true", "1 true", "1 false", "1 false");
    assertThat(sweep.runs()).extracting(Run::replicate).containsExactly(0, 1, 0, 1, 0, 1, 0, 1);
    assertThat(sweep.runs()).extracting(Run::seed).doesNotHaveDuplicates();
  }

  @Test
  void aSeedDependsOnParametersReplicateAndBaseSeedAlone() {
    Run alone = Walk.sweep().vary("walkers", 5).replicates(2).steps(9).build().runs().getLast();
    Sweep<Walk.Rules> wide =
        Walk.sweep().set("stepSize=2,5e-1").set("walkers=9,5").replicates(3).build();
    assertThat(wide.runs().get(10).parameters()).isEqualTo(alone.parameters());
    assertThat(wide.runs().get(10).seed()).isEqualTo(alone.seed());
    Walk.Rules rules = wide.parametersOf(alone);
    assertThat(Sweep.seedOf(1, rules, 1)).isEqualTo(alone.seed());
    assertThat(Sweep.seedOf(2, rules, 1)).isNotEqualTo(alone.seed());
  }

  /** The expected value is the start of: printf '1 0 3:a=1 5:b=0.5' | sha256sum */
  @Test
  void seedsAreTheSameInEveryReleaseAndForAnyOrderOfComponents() {
    record First(int a, double b) {}
    record Second(double b, int a) {}
    assertThat(Sweep.seedOf(1, new First(1, 0.5), 0))
        .isEqualTo(Sweep.seedOf(1, new Second(0.5, 1), 0))
        .isEqualTo(0x333dd5a9250eL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ' Walkers = 5 , 10,5,, 1k ' | walkers  | [5, 10, 1000]
          walkers=2..4,3,10..30:10    | walkers  | [3, 10, 20, 30, 2, 4]
          salt=-9223372036854775808   | salt     | [-9223372036854775808]
          step-size=0.1..0.3:0.1,.30  | stepSize | [0.1, 0.2, 0.3]
          drift=0.1,-0,0              | drift    | [0.1, 0.0]
          lazy=Yes,FALSE              | lazy     | [true, false]
          fault=stack-overflow,none   | fault    | [STACK_OVERFLOW, NONE]
          note=a,"",,b                | note     | [a, , b]
          note=a=1..2, "b, c"         | note     | [a=1..2, b, c]
          """)
  void takesValuesAsPeopleTypeThem(String typed, String name, String expected) {
    assertThat(each(Walk.sweep().set(typed).build(), rules -> Sweep.valuesOf(rules).get(name)))
        .hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          wlakers=5           | UNKNOWN_PARAMETER | nearest match is "walkers"
          size=1              | UNKNOWN_PARAMETER | nearest match is "stepSize"
          walkers=1,000       | BAD_VALUE         | 1000 or 1k
          walkers=5-20        | BAD_VALUE         | two dots
          fault=budgie        | BAD_VALUE         | nearest match is "BUDGET"
          lazy=treu           | BAD_VALUE         | nearest match is "true"
          walkers             | BAD_VALUE         | at least one value
          walkers=1.5         | BAD_VALUE         | whole number
          walkers=3e9         | BAD_VALUE         | 32 bits
          walkers=5,-1        | BAD_VALUE         | walkers must not be negative
          walkers=9..2        | BAD_VALUE         | lower end first
          walkers=1..9:0      | BAD_VALUE         | above zero
          stepSize=NaN        | BAD_VALUE         | Give a number
          stepSize=1e99999999 | BAD_VALUE         | Give a number
          drift=1e39          | BAD_VALUE         | a float holds
          stepSize=0..1       | BAD_VALUE         | the step too
          note="open          | BAD_VALUE         | quotes
          salt=0..9e18        | SWEEP_TOO_LARGE   | 1000000 runs
          """)
  void refusesABadValueAndSaysWhatToGive(String typed, ExperimentError code, String words) {
    assertRefused(code, () -> Walk.sweep().set(typed).build(), words);
  }

  @Test
  void takesASetOrAnArrayOfValues() {
    assertThat(
            each(
                Walk.sweep().vary("note", new TreeSet<>(List.of("b", "a"))).build(),
                Walk.Rules::note))
        .containsExactly("a", "b");
    assertThat(
            each(
                Walk.sweep().vary("stepSize", new double[] {0.1, 2}).build(), Walk.Rules::stepSize))
        .containsExactly(0.1, 2.0);
  }

  @Test
  void refusesSettingsPastTheLimits() {
    assertRefused(
        ExperimentError.SWEEP_TOO_LARGE,
        () -> Walk.sweep().set("walkers=1..1000").set("salt=1..1000").replicates(2).build(),
        "2000000 runs");
    assertRefused(
        ExperimentError.SWEEP_TOO_LARGE,
        () -> Walk.sweep().set("salt=1..9").latinHypercube(Integer.MAX_VALUE).build(),
        "limit");
    assertRefused(ExperimentError.BAD_SETTING, () -> Walk.sweep().every(0), "interval");
    assertRefused(
        ExperimentError.BAD_SETTING, () -> Walk.sweep().latinHypercube(5).build(), "a range");
  }

  @Test
  void aLatinHypercubeHasOnePointInEachStratumOfEachAxis() {
    Sweep.Builder<Walk.Rules> builder =
        Walk.sweep().between("stepSize", 2, 4).set("walkers=0..39").latinHypercube(20);
    Sweep<Walk.Rules> sweep = builder.build();
    List<Integer> all = IntStream.range(0, 20).boxed().toList();
    List<Integer> sizes = each(sweep, rules -> (int) ((rules.stepSize() - 2) * 10));
    List<Integer> counts = each(sweep, rules -> rules.walkers() / 2);
    assertThat(sizes).containsExactlyInAnyOrderElementsOf(all).isNotEqualTo(counts);
    assertThat(counts).containsExactlyInAnyOrderElementsOf(all).isNotEqualTo(all);

    Sweep<Walk.Rules> wider = builder.vary("lazy", true, false).build();
    assertThat(each(wider, Walk.Rules::lazy)).filteredOn(lazy -> lazy).hasSize(10);
    assertThat(each(wider, Walk.Rules::stepSize)).isEqualTo(each(sweep, Walk.Rules::stepSize));
    assertThat(each(builder.seed(2).build(), Walk.Rules::stepSize))
        .doesNotContainAnyElementsOf(each(sweep, Walk.Rules::stepSize));
  }

  @Test
  void aPointThatAHypercubeVisitsAgainGetsFurtherReplicates() {
    List<Run> runs =
        Walk.sweep().set("walkers=1..2").latinHypercube(6).replicates(2).build().runs();
    assertThat(runs).hasSize(12).extracting(Run::seed).doesNotHaveDuplicates();
    assertThat(runs).extracting(Run::replicate).containsOnly(0, 1, 2, 3, 4, 5);
  }

  private static <T> List<T> each(Sweep<Walk.Rules> sweep, Function<Walk.Rules, T> part) {
    return sweep.runs().stream().map(sweep::parametersOf).map(part).toList();
  }
}
