package dev.gatun.codegen.rules;

import dev.gatun.codegen.compiler.Javac;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchetypeRulesTest extends Rules {
  private static final String BODY =
      MOTION + "@Archetype record Body(Position position, Velocity velocity) {}\n";

  @Test
  void fieldsThatAreNotComponents() {
    refused(
        BODY
            + """
            @Archetype record Odd(
                float mass, // E1011 Odd.mass has the type float
                Optional<String> name, // E1011 Optional of one
                Optional<Body> body) {} // E1011 Optional archetype
            """);
  }

  @Test
  void duplicateComponents() {
    refused(
        BODY
            + """
            @Archetype record Line(
                Position from,
                Optional<Position> to) {} // E1014 already at Line.from
            @Archetype record Ship(
                Velocity thrust,
                Body body) {} // E1014 Ship.body.velocity repeats Velocity
            """);
  }

  @Test
  void recursion() {
    refused(
        """
        @Archetype record Hen(Egg egg) {} // E1005 Hen.egg.hen
        @Archetype record Egg(Hen hen) {} // E1005 Egg.hen.egg
        """);
  }

  @Test
  void nestingPastTheLimit() {
    refused(
        "@Archetype record A0(A1 a) {} // E1006 more than 32 deep\n"
            + IntStream.range(1, 32)
                .mapToObj(i -> "@Archetype record A%s(A%s a) {}".formatted(i, i + 1))
                .collect(Collectors.joining())
            + "@Archetype record A32() {}");
  }

  @Test
  void fieldsNamedLikeTheViewsMethods() {
    refused(MOTION + "@Archetype record Odd(Position entity) {} // E1009 entity()\n");
  }

  @Test
  void partsWithoutViews() {
    Path library =
        new Javac(folder.resolve("library"))
            .withoutProcessor()
            .build("package lib; @dev.gatun.component.Component public record Mass(float kg) {}");
    refused(
        javac().using(library),
        """
        @Archetype record Odd(
            lib.Mass mass, // E1015 Compile its library with the processor
            Disabled off) {} // E1015 Leave it out
        """);
  }

  @Test
  void askingForWhatAnArchetypeLacks() {
    refused(
        BODY
            + """
            @Archetype record Unit(Body body, Health health) {}
            @Archetype record Wall(Health health) {}
            @Each @Over({Unit.class, Body.class})
            static void heal(HealthMut health) {} // E1020 the archetype Body has no Health
            @Each static void implied(BodyRef body, HealthRef health) {} // E1020 Body has no Health
            @Each @Over(Wall.class) static void push(BodyMut body) {} // E1020 Wall is no Body
            @Each static void two(UnitRef unit, BodyRef body) {} // E1020 Name with @Over
            @Each @Over(Wall.class) @Changed(Position.class) static void moved() {} // E1020 no Position
            @EachChunk @Over(Wall.class) static void wide(PositionColumns p) {} // E1020 no Position
            @QueryRow @Over(Body.class) record Hurt(HealthRef health) {} // E1020 In Hurt
            """);
  }

  @Test
  void askingForWhatAnArchetypeMayHave() {
    accepted(
        BODY
            + """
            @Component(requires = Velocity.class) record Engine(float power) {}
            @Archetype record Unit(Body body, Optional<Health> health) {}
            @Archetype record Car(Engine engine) {}
            @Each @Over(Unit.class) static void optionalPart(HealthMut health, BodyRef body) {}
            @Each @Over({Unit.class, Body.class}) static void optionalView(Optional<HealthRef> health) {}
            @Each @Over(Body.class) @With(Health.class) static void extra(HealthMut health) {}
            @Each @Over(Car.class) static void required(VelocityRef velocity) {}
            @Each @Over(Car.class) static void others(PositionLookup positions) {}
            @Each @Without(Health.class) static void lacking(UnitRef unit) {}
            @Each @Without(Car.class) static void allBut(VelocityRef velocity, Row row) {}
            """);
  }
}
