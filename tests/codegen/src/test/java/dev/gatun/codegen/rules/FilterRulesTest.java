package dev.gatun.codegen.rules;

import org.junit.jupiter.api.Test;

class FilterRulesTest extends Rules {
  @Test
  void oneComponentThroughTwoViews() {
    refused(
        MOTION
            + """
            @Archetype record Body(Position position, Optional<Velocity> velocity) {}
            @Each static void a(PositionMut to, PositionRef from) {} // E1018 to and from both show Position
            @Each static void b(PositionMut one, Optional<PositionMut> two) {} // E1018 one writes it
            @Each static void c(BodyRef body, VelocityMut v) {} // E1018 v writes it
            @EachChunk static void d(PositionColumns in, PositionColumns.Mut out) {} // E1018 out writes it
            @QueryRow record Pair(HealthRef a, HealthMut b) {} // E1018 In Pair
            """);
  }

  @Test
  void readersAndLookupsMayShareAComponent() {
    accepted(
        MOTION
            + """
            @Each static void readers(PositionRef a, PositionRef b) {}
            @Each static void beside(PositionMut own, PositionLookup others) {}
            @Once static void pairs(PositionLookup.Mut a, PositionLookup.Mut b) {}
            """);
  }

  @Test
  void contradictions() {
    refused(
        MOTION
            + """
            @Archetype record Body(Position position) {}
            @Each @With(Frozen.class)
            @Without(Frozen.class) // E1019 which @With needs
            static void a() {}
            @Each @Without(Position.class) static void b(PositionRef p) {} // E1019 the view p
            @Each @Changed(Health.class) @Without(Health.class) static void c() {} // E1019 @Changed
            @Each @Over(Body.class) @Without(Position.class) static void d() {} // E1019 archetype Body
            @Each @Without(Body.class) static void f(BodyRef body) {} // E1019 rules out Body
            @Each @AnyOf(Position.class) @AnyOf({Frozen.class, Health.class})
            @Without({Frozen.class, Health.class}) static void e() {} // E1019 every component
            @QueryRow @Without(Health.class) record Hurt(HealthRef health) {} // E1019 In Hurt
            """);
  }

  @Test
  void filtersThatNameTheWrongThing() {
    refused(
        MOTION
            + """
            @Archetype record Body(Position position) {}
            @Each @With(String.class) static void a() {} // E1011 @With names String
            @Each @Changed(Body.class) static void b() {} // E1011 use @Over
            @Each @Over(Position.class) static void c() {} // E1012 use @With
            @Each @Including(Frozen.class) static void d() {} // E1012 Disabled or Prefab
            @Each @AnyOf({}) static void e() {} // E1012 names nothing
            @Each @Expects(of = Object.class, value = Health.class) static void f() {} // E1011 Object
            """);
  }

  @Test
  void filtersWithNothingToFilter() {
    refused(
        MOTION
            + """
            @Once @With(Frozen.class) static void once() {} // E1008 @QueryRow
            @Without(Frozen.class) static void forgotten(PositionRef p) {} // E1008 Give the method @Each
            @With(Frozen.class) static class Systems {} // E1008 Put it on a system's method
            """);
  }
}
