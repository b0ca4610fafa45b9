package dev.gatun.codegen.rules;

import org.junit.jupiter.api.Test;

class EdgeRulesTest extends Rules {
  private static final String EDGES =
      MOTION
          + """
          @Component record Spring(@EntityId long a, @EntityId long b, long age) {}
          @Component record Rope(@EntityId long a) {}
          record Anchor(@EntityId long body) {}
          @Component record Patch(@Length(5) @EntityId long[] corners, Anchor anchor) {}
          @Archetype record Mover(Position position, Velocity velocity) {}
          @Archetype record Link(Spring spring) {}
          """;

  @Test
  void anEndIsAnyEntityFieldThatEveryEdgeHas() {
    accepted(
        EDGES
            + """
            @Each static void two(SpringRef s, PositionMut own, @At("a") PositionMut a, @At("a") VelocityMut v, @At("b") PositionMut b) {}
            @Each static void named(SpringRef s, RopeRef r, @At("Rope.a") PositionMut a, @At("b") Optional<PositionRef> b) {}
            @Each static void paths(PatchRef p, @At("corners[4]") PositionRef a, @At("anchor.body") PositionMut b) {}
            @Each static void archetype(LinkRef link, @At("a") PositionMut a) {}
            @Each @With(Rope.class) static void filtered(@At("a") PositionMut a) {}
            """);
  }

  @Test
  void theNameMeansOneEntityField() {
    refused(
        EDGES
            + """
            @Each static void typo(SpringRef s, @At("c") PositionMut c) {} // E1022 Name one of Spring.a, Spring.b.
            @Each static void plain(SpringRef s, @At("age") PositionMut c) {} // E1022 Spring.age holds no entity
            @Each static void both(SpringRef s, RopeRef r, @At("a") PositionMut c) {} // E1022 may be Spring.a or Rope.a
            @Each static void none(@At("a") PositionMut c) {} // E1022 has no @EntityId field
            @Each static void maybe(Optional<RopeRef> r, @At("a") PositionMut c) {} // E1022 has no @EntityId field
            @Each static void array(PatchRef p, @At("corners") PositionMut c) {} // E1022 Patch.corners[0], Patch.corners[1]
            @Each static void past(PatchRef p, @At("corners[5]") PositionMut c) {} // E1022 no entity field
            """);
  }

  @Test
  void anEdgeHasAtMostFourEnds() {
    refused(
        EDGES
            + """
            @Each static void five(PatchRef p,
                @At("corners[0]") PositionMut a, @At("corners[1]") PositionMut b,
                @At("corners[2]") PositionMut c, @At("corners[3]") PositionMut d,
                @At("corners[4]") PositionMut e, // E1022 fifth end
                @At("Patch.corners[0]") VelocityMut again) {}
            """);
  }

  @Test
  void oneEndHasOneViewOfWhatItWrites() {
    refused(
        EDGES
            + """
            @Each static void twice(SpringRef s, @At("a") PositionMut a,
                @At("Spring.a") PositionRef again) {} // E1018 a and again both show Position
            """);
  }

  @Test
  void onlyAComponentsViewInAnEachSystemIsAtAnEnd() {
    refused(
        EDGES
            + """
            @Each static void lookup(SpringRef s, @At("a") PositionLookup.Mut a) {} // E1008 Make it a PositionMut
            @Each static void id(SpringRef s, @At("a") @EntityId long a) {} // E1008 a Ref or a Mut
            @Each static void archetype(SpringRef s, @At("a") MoverMut a) {} // E1008 shows an archetype
            @EachChunk static void chunks(SpringColumns s, @At("a") PositionColumns a) {} // E1008 @EachChunk has no edges
            static void helper(@At("a") PositionMut a) {} // E1008 @At has no effect
            """);
  }
}
