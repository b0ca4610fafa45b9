package dev.gatun.space;

import static dev.gatun.space.Fixtures.SERIAL;
import static dev.gatun.space.Fixtures.SETUPS;
import static dev.gatun.space.Fixtures.assertRefused;
import static dev.gatun.space.Fixtures.assertUniform;
import static dev.gatun.space.Fixtures.cellsOf;
import static dev.gatun.space.Fixtures.entitiesWith;
import static dev.gatun.space.Fixtures.tick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.error.ScheduleError;
import dev.gatun.memory.Entities;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemInfo;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.space.Fixtures.Ore;
import dev.gatun.space.Fixtures.Setup;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Claims;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.Phase;
import dev.gatun.system.Shuffled;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class ClaimsTest {
  @AutoClose private final World world = World.create();

  record Auction() {}

  record Raffle() {}

  @Component
  record Bid(@EntityId long target, int cell, double priority) {}

  @Component
  record LateBid(int cell, double priority) {}

  @Component
  record Prize(boolean won, @EntityId long entity, int cell, @EntityId long rival, int wins) {}

  static final class Bids {
    private Bids() {}

    @Each(simd = Each.Simd.REQUIRED)
    static void bid(BidRef bid, Claims.Writer<Auction> claims) {
      claims.ask(bid.target(), bid.priority());
      claims.askCell(bid.cell(), bid.priority());
    }

    @Each
    static void bidLate(LateBidRef bid, Claims.Writer<Auction> claims) {
      claims.askCell(bid.cell(), bid.priority());
    }

    @Each
    static void pester(BidRef bid, Claims.Writer<Auction> claims) {
      for (int i = 0; i < bid.priority(); i++) {
        claims.askCell(bid.cell());
      }
    }

    @Each
    static void hoard(BidRef bid, Claims.Writer<Auction> claims) {
      claims.askCell(bid.cell() + 2);
      claims.askCell(bid.cell());
      claims.askCell(bid.cell() + 1);
    }

    @Each
    static void enterRaffle(LateBidRef bid, Claims.Writer<Raffle> claims) {
      claims.askCell(bid.cell(), bid.priority());
    }

    @Each
    @Shuffled
    static void bidInTurn(BidRef bid, Claims.Writer<Auction> claims) {
      claims.askCell(bid.cell(), bid.priority());
    }

    @Each
    static void bluff(LateBidRef bid, Claims.Writer<Auction> claims) {
      claims.askCell(bid.cell(), bid.priority());
      throw new IllegalStateException("A bluff");
    }

    @Each
    static void learn(@EntityId long self, PrizeMut prize, Claims<Auction> claims) {
      boolean won = claims.won(self);
      prize.set(
          new Prize(
              won,
              claims.entityWonBy(self),
              claims.cellWonBy(self),
              claims.winnerOfCell(0),
              prize.wins() + (won ? 1 : 0)));
    }

    @Each
    static void learnOwner(@EntityId long self, PrizeMut prize, Claims<Auction> claims) {
      prize.rival(claims.winnerOf(self));
    }

    @Each
    static void retry(
        @EntityId long self,
        PrizeMut prize,
        Claims<Auction> results,
        Claims.Writer<Auction> claims) {
      if (results.won(self)) {
        prize.wins(prize.wins() + 1);
      } else {
        claims.askCell(1);
      }
    }

    @EachCell
    static void settle(OreMut ore, Cell cell, Claims<Auction> claims) {
      ore.amount(claims.winnerOfCell(cell.number()) == Entities.NONE ? 0 : 1);
    }
  }

  @Test
  void eachPrizeHasOneWinnerOfTheHighestPriorityInAnySetup() {
    SplittableRandom random = new SplittableRandom(13);
    List<Long> targets = Stream.generate(() -> world.spawn(Prize.class)).limit(150).toList();
    for (int i = 0; i < 900; i++) {
      world.spawn(
          new Bid(targets.get(random.nextInt(150)), random.nextInt(200), random.nextInt(-1, 2)),
          Prize.class);
    }
    List<Long> bidders = entitiesWith(world, Bid.class);
    Set<Long> hashes = new HashSet<>();
    try (Snapshot start = Snapshot.of(world)) {
      for (Setup setup : SETUPS) {
        start.restore(world);
        try (Schedule schedule =
            setup
                .builder(world)
                .add(BidsSystems.BID, BidsSystems.LEARN, BidsSystems.LEARN_OWNER)
                .build()) {
          tick(schedule, 2);
          assertThat(schedule.systems()).allMatch(SystemInfo::splittable);
          assertThat(schedule.systems().getFirst().vectorized())
              .isEqualTo(setup.mode() == SimdMode.FORCE);
        }
        hashes.add(world.stateHash());
      }
    }

    assertThat(hashes).hasSize(1);
    bidders.stream()
        .collect(Collectors.groupingBy(bidder -> bidOf(bidder).target()))
        .forEach((target, rivals) -> {
          assertThat(rivals)
              .filteredOn(rival -> prizeOf(rival).entity() == target)
              .containsExactly(prizeOf(target).rival());
          assertThat(bidOf(prizeOf(target).rival()).priority()).isEqualTo(highest(rivals));
        });
    bidders.stream()
        .collect(Collectors.groupingBy(bidder -> bidOf(bidder).cell()))
        .forEach((cell, rivals) ->
            assertThat(rivals)
                .filteredOn(rival -> prizeOf(rival).cell() == cell)
                .map(winner -> bidOf(winner).priority())
                .containsExactly(highest(rivals)));
    assertThat(bidders)
        .map(this::prizeOf)
        .allMatch(prize ->
            prize.won() == (prize.entity() != Entities.NONE || prize.cell() != Space.NONE));
  }

  @Test
  void theDrawIsFairAndAskingOftenGainsNothing() {
    List<Long> bidders = IntStream.of(1, 1, 1, 9).mapToObj(times -> bidder(0, times)).toList();

    assertFair(bidders, BidsSystems.PESTER);
  }

  @Test
  void askingInTwoSystemsGainsNothing() {
    List<Long> bidders = List.of(bidder(0, 0), bidder(0, 0), lateBidder(0, 0));
    world.add(bidders.getFirst(), new LateBid(0, 0));

    assertFair(bidders, BidsSystems.BID, BidsSystems.BID_LATE);
  }

  @Test
  void drawsForDifferentCellsAreIndependent() {
    long first = bidder(0, 0);
    long second = bidder(0, 0);
    try (Schedule schedule =
        SERIAL.builder(world).add(BidsSystems.HOARD, BidsSystems.LEARN).build()) {
      tick(schedule, 2000);
    }
    // Each is left without any of three cells in an eighth of the ticks.
    assertThat(List.of(first, second))
        .map(bidder -> prizeOf(bidder).wins())
        .allMatch(wins -> Math.abs(wins - 1750) < 75);
  }

  @ParameterizedTest
  @CsvSource({
    "NaN, -Infinity",
    "NaN, -1e300",
    "-Infinity, -1e300",
    "0, 4.9e-324",
    "1e308, Infinity"
  })
  void theHigherPriorityAlwaysWins(double low, double high) {
    long loser = bidder(0, low);
    long winner = bidder(0, high);
    long alone = bidder(1, low);

    SERIAL.run(world, 30, BidsSystems.BID, BidsSystems.LEARN);

    assertThat(winsOf(loser, winner, alone)).containsExactly(0, 30, 30);
  }

  @Test
  void theDeadAndNoneAreNeverWon() {
    long dead = world.spawn();
    world.despawn(dead);
    long first = world.spawn(new Bid(dead, Space.NONE, 0), Prize.class);
    long second = bidder(Space.NONE, 0);

    SERIAL.run(world, 1, BidsSystems.BID, BidsSystems.LEARN);

    assertThat(List.of(prizeOf(first), prizeOf(second)))
        .containsOnly(new Prize(false, Entities.NONE, Space.NONE, Entities.NONE, 0));
  }

  @Test
  void ofSeveralCellsTheLeastIsReported() {
    long bidder = bidder(4, 0);
    world.createLattice(Ore.class, Space.walled(8, 1));

    SERIAL.run(world, 1, BidsSystems.HOARD, BidsSystems.LEARN, BidsSystems.SETTLE);

    assertThat(prizeOf(bidder).cell()).isEqualTo(4);
    assertThat(cellsOf(world, Ore.class)).map(Ore::amount).containsExactly(0, 0, 0, 0, 1, 1, 1, 0);
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void systemsCompeteUntilOneReads(Setup setup) {
    long early = bidder(0, 2);
    long late = lateBidder(0, 1);

    setup.run(world, 1, BidsSystems.BID, BidsSystems.BID_LATE, BidsSystems.LEARN);
    assertThat(winsOf(early, late)).containsExactly(1, 0);

    setup.run(
        world, 1, BidsSystems.BID, BidsSystems.LEARN, BidsSystems.BID_LATE, BidsSystems.LEARN);
    assertThat(winsOf(early, late)).containsExactly(2, 1);

    setup.run(
        world,
        1,
        BidsSystems.BID_IN_TURN,
        BidsSystems.BID_LATE,
        BidsSystems.LEARN,
        BidsSystems.LEARN);
    assertThat(winsOf(early, late)).containsExactly(4, 1);
  }

  @Test
  void contestsOfOtherNamesAreApart() {
    long bidder = bidder(0, 1);
    long other = lateBidder(0, 2);

    SERIAL.run(world, 1, BidsSystems.BID, BidsSystems.ENTER_RAFFLE, BidsSystems.LEARN);

    assertThat(winsOf(bidder, other)).containsExactly(1, 0);
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void losersMayAskAgainInTheSystemThatTellsThem(Setup setup) {
    long first = bidder(0, 2);
    long second = bidder(0, 1);

    setup.run(world, 1, BidsSystems.BID, BidsSystems.RETRY, BidsSystems.LEARN);

    assertThat(winsOf(first, second)).containsExactly(1, 1);
    assertThat(prizeOf(second).cell()).isOne();
  }

  @Test
  void nothingIsLeftInTheNextTickOrAfterARestore() {
    long bidder = bidder(0, 0);
    try (Schedule schedule = SERIAL.builder(world).add(BidsSystems.LEARN, BidsSystems.BID).build();
        Snapshot start = Snapshot.of(schedule)) {
      tick(schedule, 3);
      assertThat(winsOf(bidder)).containsExactly(0);

      start.restore(schedule);
      tick(schedule, 1);
      start.restore(schedule);
      tick(schedule, 1);
      SERIAL.run(world, 1, BidsSystems.LEARN);
      assertThat(winsOf(bidder)).containsExactly(0);
    }
  }

  @Test
  void unreadClaimsDoNotCompeteInTheNextTick() {
    long early = bidder(0, 2);
    long late = lateBidder(0, 1);

    SERIAL.run(world, 1, BidsSystems.BID);
    SERIAL.run(world, 1, BidsSystems.BID_LATE, BidsSystems.LEARN);

    assertThat(winsOf(early, late)).containsExactly(0, 1);
  }

  @Test
  void theClaimsOfASystemThatThrowsAreDropped() {
    long honest = bidder(0, 1);
    long bluffer = lateBidder(0, 2);
    try (Schedule schedule =
        SERIAL.builder(world).add(BidsSystems.BID, BidsSystems.BLUFF, BidsSystems.LEARN).build()) {
      assertRefused(ScheduleError.SYSTEM_FAILED, () -> tick(schedule, 1));
      world.remove(bluffer, LateBid.class);
      tick(schedule, 1);
    }
    assertThat(winsOf(honest, bluffer)).containsExactly(1, 0);
  }

  @Test
  void eachFixedStepHasARoundOfItsOwn() {
    long first = bidder(0, 0);
    long second = bidder(0, 0);
    SystemSpec learn = SystemSpec.of(BidsSystems.LEARN).inPhase(Phase.FIXED);
    try (Schedule schedule =
        SERIAL
            .builder(world)
            .fixedStep(1)
            .maxFixedSteps(50)
            .substeps(4)
            .add(learn, SystemSpec.of(BidsSystems.BID).inPhase(Phase.FIXED), learn)
            .build()) {
      schedule.tick(50);
    }
    assertThat(prizeOf(first).wins() + prizeOf(second).wins()).isEqualTo(200);
    assertThat(prizeOf(first).wins()).isBetween(65, 135);
  }

  @Test
  void aRoundSpansThePhasesOfItsTick() {
    long early = bidder(0, 2);
    long late = lateBidder(0, 1);
    try (Schedule schedule =
        SERIAL
            .builder(world)
            .add(
                SystemSpec.of(BidsSystems.BID).inPhase(Phase.FIRST),
                SystemSpec.of(BidsSystems.BID_LATE),
                SystemSpec.of(BidsSystems.LEARN).inPhase(Phase.LAST))
            .build()) {
      tick(schedule, 3);
    }
    assertThat(winsOf(early, late)).containsExactly(3, 0);
  }

  private void assertFair(List<Long> bidders, SystemDescriptor... asking) {
    try (Schedule schedule = SERIAL.builder(world).add(asking).add(BidsSystems.LEARN).build()) {
      assertUniform(
          bidders,
          600,
          () -> {
            tick(schedule, 1);
            return prizeOf(bidders.getFirst()).rival();
          });
    }
  }

  private long bidder(int cell, double priority) {
    return world.spawn(new Bid(Entities.NONE, cell, priority), Prize.class);
  }

  private long lateBidder(int cell, double priority) {
    return world.spawn(new LateBid(cell, priority), Prize.class);
  }

  private Bid bidOf(long entity) {
    return world.get(entity, Bid.class);
  }

  private Prize prizeOf(long entity) {
    return world.get(entity, Prize.class);
  }

  private int[] winsOf(long... entities) {
    return LongStream.of(entities).mapToInt(entity -> prizeOf(entity).wins()).toArray();
  }

  private double highest(List<Long> rivals) {
    return rivals.stream().mapToDouble(rival -> bidOf(rival).priority()).max().orElseThrow();
  }
}
