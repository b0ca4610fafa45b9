package dev.gatun.codegen.rules;

import org.junit.jupiter.api.Test;

class SpaceRulesTest extends Rules {
  private static final String FIELDS =
      MOTION
          + """
          @Component(lattice = true) record Heat(float value) {}
          @Component record Pawn(int cell, @EntityId long friend) {}
          @Archetype record Stove(Heat heat, Position position) {}
          record Seats() {}
          """;

  @Test
  void systemsTakeCellsLatticesPlacesAndClaims() {
    accepted(
        FIELDS
            + """
            @EachCell static void cells(HeatMut h, @Reach(16) HeatLattice.Around a, dev.gatun.space.Cell c, PositionLookup p, Commands out) {}
            @EachCell static void around(HeatLattice.Around a, HeatLattice.Deposits d, Claims<Seats> s) {}
            @Each @Shuffled static void turn(PawnRef p, dev.gatun.space.Places.Mut<Pawn> m, HeatLattice.Mut h, Claims.Writer<Seats> s) {}
            @EachChunk static void chunk(PawnColumns p, HeatLattice h, HeatLattice.Deposits d) {}
            @Once static void once(dev.gatun.space.Places<Pawn> p, HeatLattice h, Claims<Seats> s) {}
            """);
  }

  @Test
  void aCellHoldsOnlyPlainFieldsInColumns() {
    refused(
        """
        record Inner(@Length(2) int[] pair) {}
        @Component(lattice = true) record Empty() {} // E1012 must have fields
        @Component(lattice = true, storage = Storage.PACKED) record Packed(int a) {} // E1012 split storage
        @Component(lattice = true, storage = Storage.SPARSE) record Sparse(int a) {} // E1012 split storage
        @Component(lattice = true, storage = Storage.HEAP) record Heap(int a) {} // E1012 split storage
        @Component(lattice = true, tracked = true) record Tracked(int a) {} // E1012 no tracking
        @Component(lattice = true) record Text(@Capacity(4) String name) {} // E1012 Text.name
        @Component(lattice = true) record Owned(@EntityId long owner) {} // E1012 Owned.owner
        @Component(lattice = true) record Deep(Inner inner) {} // E1012 Deep.inner.pair
        @Component(lattice = true) record Odd(int get) {} // E1009 Odd.get
        """);
  }

  @Test
  void fieldsMayHaveTheNamesThatTheViewsUse() {
    accepted(
        """
        enum Kind { A }
        record Pair(float x, float value) {}
        @Component(lattice = true) record First(float space, int memory, long cells, int cell, double value) {}
        @Component(lattice = true) record Second(int fill, float window, int depositor, float amount, Kind kind, Pair source) {}
        @Component(lattice = true) record Third(float x, float y, float z, int dx, float sampleX, int addX, float java) {}
        @Component(lattice = true) record Fourth(int set) {}
        """);
  }

  @Test
  void recordsMayHaveTheNamesOfTheViewsParts() {
    accepted(
        """
        enum Kind { A }
        @Component(lattice = true) record Cell(boolean alive) {}
        @Component(lattice = true) record Cells(Kind kind) {}
        @Component(lattice = true) record Space(float a) {}
        @Component(lattice = true) record Lattice(float a) {}
        @Component(lattice = true) record Window(float a) {}
        @Component(lattice = true) record Around(float a) {}
        @Component(lattice = true) record Deposits(float a) {}
        @EachCell static void live(CellMut cell, CellLattice.Around around, dev.gatun.space.Cell at) {}
        """);
  }

  @Test
  void aCellMayHoldVectorsAndMatrices() {
    accepted(
        """
        @Component(lattice = true) record Flow(org.joml.Vector2f speed, org.joml.Vector3dc spin, org.joml.Vector2i step) {}
        @Component(lattice = true) record Strain(org.joml.Matrix3f tensor, org.joml.Quaternionfc turn) {}
        """);
  }

  @Test
  void onlyAnEachSystemWithoutEdgesOrLanesIsShuffled() {
    refused(
        FIELDS
            + """
            @Once @Shuffled static void once() {} // E1016 Use @Each
            @EachChunk @Shuffled static void chunk(PawnColumns p) {} // E1016 Use @Each
            @EachCell @Shuffled static void cells(HeatMut h) {} // E1016 Use @Each
            @Each @Shuffled static void edge(PawnRef p, @At("friend") PositionMut f) {} // E1016 edges have an order
            @Each(simd = Each.Simd.REQUIRED) @Shuffled static void lanes(PawnRef p) {} // E1016 Drop simd = REQUIRED
            @Shuffled static void plain(PawnRef p) {} // E1008 @Shuffled
            """);
  }

  @Test
  void aSystemOverCellsHasLatticesAndNoEntity() {
    refused(
        FIELDS
            + """
            @EachCell static void nothing(dev.gatun.space.Cell c, HeatLattice h, HeatLookup l) {} // E1016 names no lattice
            @EachCell @Each static void both(HeatMut h) {} // E1016 more than one
            @EachCell static void plain(HeatMut h, PositionRef p) {} // E1017 Position, which has no lattice
            @EachCell static void archetype(HeatLattice.Around a, StoveRef s) {} // E1017 Stove, which has no lattice
            @EachCell static void optional(Optional<HeatRef> h) {} // E1017 every cell has a value
            @EachCell static void entity(HeatMut h, @EntityId long self) {} // E1017 is the current entity
            @EachCell static void columns(HeatLattice.Around a, HeatColumns c) {} // E1017 is a view of columns
            @EachCell static void world(HeatMut h, World world) {} // E1017 is the World
            @EachCell static void end(HeatLattice.Around a, @At("friend") HeatRef h) {} // E1008 has no edges
            @EachCell static void twice(HeatMut h, HeatRef again) {} // E1018 both show Heat
            @EachCell @With(Frozen.class) static void filtered(HeatMut h) {} // E1008 no entities to choose from
            """);
  }

  @Test
  void whatBelongsToACellOrAnEntityNeedsOne() {
    refused(
        FIELDS
            + """
            @Each static void around(PawnRef p, HeatLattice.Around a) {} // E1017 only @EachCell has
            @Once static void cell(dev.gatun.space.Cell c) {} // E1017 only @EachCell has
            @Once static void once(Claims.Writer<Seats> s) {} // E1017 only @Each has
            @EachChunk static void chunk(PawnColumns p, Claims.Writer<Seats> s) {} // E1017 only @Each has
            @EachCell static void cells(HeatMut h, Claims.Writer<Seats> s) {} // E1017 only @Each has
            """);
  }

  @Test
  void latticesPlacesAndClaimsAreTakenAsTheyAre() {
    refused(
        FIELDS
            + """
            @Once static void a(Optional<HeatLattice> h) {} // E1017 is Optional
            @Once static void b(Optional<dev.gatun.space.Places<Pawn>> p) {} // E1017 is Optional
            @Once static void c(Optional<Claims<Seats>> s) {} // E1017 is Optional
            @Once static void d(dev.gatun.lattice.Lattice<Heat> h) {} // E1017 Take the generated class
            @Once static void e(dev.gatun.lattice.Lattice.Mut<Heat> h) {} // E1017 Take the generated class
            @Once static void f(dev.gatun.space.Places<Seats> p) {} // E1017 needs the @Component
            @Once static void g(dev.gatun.space.Places.Mut<?> p) {} // E1017 needs the @Component
            @Once static void h(Claims<?> s) {} // E1017 names the contest
            @EachCell static void i(HeatMut h, Optional<dev.gatun.space.Cell> c) {} // E1017 is Optional
            @Once static void j(PositionLattice p) {} // E1015 lattice = true
            """);
  }

  @Test
  void aReachIsShortAndOnAnAround() {
    refused(
        FIELDS
            + """
            @EachCell static void none(@Reach(0) HeatLattice.Around a) {} // E1017 a reach of 0
            @EachCell static void far(@Reach(17) HeatLattice.Around a) {} // E1017 Use 1 to 16
            @EachCell static void own(@Reach(2) HeatMut h) {} // E1017 is not an Around
            static void helper(@Reach(2) HeatLattice.Around a) {} // E1008 @Reach
            """);
  }
}
