package dev.gatun.codegen.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import org.junit.jupiter.api.Test;

class SystemRulesTest extends Rules {
  @Test
  void methodsThatCannotBeSystems() {
    refused(
        """
        @Once private static void hidden() {} // E1003 Game.hidden is private
        @Once static int answer() { return 0; } // E1016 Make it void
        @Once static <T> void generic() {} // E1002 type parameters
        @Once @Each static void both() {} // E1016 Keep one
        @Once static void wild() throws Throwable {} // E1016 Declare Exception
        static class Pool<T> { @Once void drain() {} } // E1002 receiver
        private static class Inner { @Once static void run() {} } // E1003 cannot reach Inner
        """);
  }

  @Test
  void valuesInsteadOfViews() {
    refused(
        MOTION
            + """
            @Event record Hit(int damage) {}
            @Archetype record Body(Position position) {}
            @QueryRow record Mover(PositionRef position) {}
            private record Secret() {}
            @Each static void odd(
                Position position, // E1017 Take PositionRef to read it, or PositionMut
                Optional<Velocity> velocity, // E1017 VelocityRef
                Frozen frozen, // E1017 @With(Frozen.class)
                Body body, // E1017 BodyRef
                Hit hit, // E1017 Events.Reader<Hit>
                HitRef hitView, // E1017 Events.Reader<Hit>
                Mover mover, // E1017 Query<Mover>
                Ref<Health> health, // E1017 generated class
                Optional<?> anything, // E1017 no definite type
                Secret secret, // E1003 cannot reach Secret
                long self, // E1017 @EntityId long
                float delta) {} // E1017 bare float
            """);
  }

  @Test
  void typeArgumentsOfTheWrongKind() {
    refused(
        MOTION
            + """
            @Once static void odd(
                Events.Reader<Position> reader, // E1017 @Event
                Events.Writer<?> writer, // E1017 @Event
                Removals<String> removals, // E1017 @Component
                Query<PositionLookup> lookups, // E1017 a Ref or a Mut
                Query<Position> query) {} // E1017 @QueryRow
            """);
  }

  @Test
  void parametersOfAnotherKindOfSystem() {
    refused(
        MOTION
            + """
            @Each static void each(
                PositionColumns columns, // E1017 Use @EachChunk, or take PositionRef
                Chunk chunk, // E1017 Use @EachChunk
                World world) {} // E1017 only a @Once system
            @EachChunk static void chunks(
                PositionRef position, // E1017 Use @Each
                @EntityId long self, // E1017 current entity
                World world) {} // E1017 only a @Once system
            @Once static void once(
                PositionMut position, // E1017 a Query or a lookup
                VelocityColumns.Mut columns, // E1017 Use @EachChunk
                EntityRef self) {} // E1017 current entity
            """);
  }

  @Test
  void whatTheScheduleCouldNotSupply() {
    refused(
        """
        record Ages(List<Long> counts) {}
        @Once static void odd(
            dev.gatun.relation.Hierarchy.Mut hierarchy, // E1017 Use Commands
            Histogram<Ages> ages, // E1017 @Bins(n)
            @Bins(4) Count<Ages> count, // E1008 not a Histogram
            Sum<Double> total, // E1017 the record that receives
            ResourceMut<?> any) {} // E1017 a resource's class
        @Unsplit static void forgotten() {} // E1008 Give the method @Each
        """);
  }

  @Test
  void optionalsThatMakeNoSense() {
    refused(
        MOTION
            + """
            @Archetype record Body(Position position) {}
            @Each static void odd(
                Optional<HealthLookup> health, // E1017 Optional lookup
                Optional<BodyRef> body) {} // E1017 Optional archetype
            """);
  }

  @Test
  void misplacedParameterAnnotations() {
    refused(
        MOTION
            + """
            @Each static void odd(
                @Previous PositionRef position, // E1008 Make it a PositionLookup
                @Previous VelocityLookup.Mut velocities, // E1008 read-only lookup
                @ReadOnly HealthMut health, // E1008 for resources
                @EntityId int self) {} // E1008 Make it a long
            static void forgotten(@Previous PositionLookup positions) {} // E1008 Give the method @Each
            """);
  }

  @Test
  void viewsThatAreNotGenerated() {
    refused(
        MOTION
            + """
            @Component(storage = Storage.SPARSE) record Burning(float heat) {}
            @Each static void thaw(FrozenMut frozen) {} // E1015 Frozen is a tag
            @Each static void thawAny(FrozenLookup.Mut frozen) {} // E1015 Frozen is a tag
            @EachChunk static void burn(BurningColumns burning) {} // E1015 SPARSE storage
            """);
  }

  @Test
  void aTypeThatNeverResolvesIsLeftToTheCompiler() {
    assertThat(
            javac()
                .diagnose(
                    "package game; class Game { @dev.gatun.system.Each static void a(TypoRef t) {} }"))
        .singleElement()
        .satisfies(error ->
            assertThat(error.getMessage(Locale.ROOT)).contains("cannot find symbol", "TypoRef"));
  }

  @Test
  void queryRecordsHoldOnlyViewsOfARow() {
    refused(
        MOTION
            + """
            @QueryRow record Odd(
                @EntityId long id, // E1017 EntityRef
                Position position, // E1017 PositionRef
                HealthLookup others, // E1017 parameter of the system
                VelocityColumns columns, // E1017 view of columns
                String name) {} // E1017 has the type java.lang.String
            """);
  }

  @Test
  void everyKindOfParameter() {
    accepted(
        MOTION
            + """
            @Event record Hit(int damage) {}
            @QueryRow record Mover(EntityRef entity, PositionRef position, Optional<HealthMut> health) {}
            @Each void each(@EntityId long self, PositionMut p, @Previous PositionLookup before,
                Optional<FrozenRef> frozen, Commands commands, Events.Writer<Hit> hits,
                @ReadOnly List<? extends Number> numbers, float[] table) throws java.io.IOException {}
            @EachChunk static void chunks(Chunk chunk, PositionColumns.Mut p, Optional<VelocityColumns> v) {}
            @Once static void once(Query<Mover> movers, HealthLookup.Mut health, Removals<Frozen> thawed) {}
            @Once static void alone(World world) {}
            """);
  }
}
