package dev.gatun.codegen.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.codegen.compiler.Javac;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class TypeRulesTest extends Rules {
  @Test
  void wrongKindsOfType() {
    refused(
        """
        @Component static class Plain {} // E1001 storage = Storage.HEAP
        @Event enum Signal { ON } // E1001 not a record
        @Archetype interface Kind {} // E1001 not a record
        @QueryRow static class Columnar {} // E1001 not a record
        @Component @Event record Both(int value) {} // E1001 more than one
        """);
  }

  @Test
  void genericTypes() {
    refused(
        """
        @Component record Box<T>(int value) {} // E1002 type parameters
        @Resource static class Pool<T> {} // E1002 @Resource
        """);
  }

  @Test
  void privateTypes() {
    refused(
        """
        @Component private record Hidden(int value) {} // E1003 package-private or public
        private static class Outer {
          @Resource record Inner() {} // E1003 classes around it
        }
        """);
  }

  @Test
  void compactSourceFiles() {
    assertThat(
            javac()
                .diagnose("@dev.gatun.component.Component record Dot(float x) {} void main() {}"))
        .singleElement()
        .satisfies(error ->
            assertThat(error.getMessage(Locale.ROOT))
                .startsWith("E1003")
                .contains("compact source file"));
  }

  @Test
  void unusualButValidTypes() {
    accepted(
        """
        @Component record Weights(@Length(3) float... values) {}
        @Component(storage = Storage.HEAP, tracked = true) enum Team { RED }
        @Component(storage = Storage.HEAP) interface Brain { @Default static Brain none() { return null; } }
        @Component(storage = Storage.SPARSE, tracked = true) record Picked() {}
        @Component record Age(int ticks) { @Each static void grow(AgeMut age) {} }
        @Archetype record Bare() {}
        @Archetype record Mob(Team team, Optional<Brain> brain, Picked picked, Bare bare) {}
        @QueryRow record Anything() {}
        interface Script { @Once static void start() {} @Once default void step() {} @Once void stop(); }
        enum Single { ONE; @Once void run() {} }
        record Tuning(int rate) { @Each void apply(List<String>[] names, MobMut mob, Object any) {} }
        class Inner { @Once void run() {} }
        """);
  }

  @Test
  void codeThatDoesNotCompileIsLeftToTheCompiler() {
    String source =
        """
        class Game {
          @Component record A(@Length(MISSING) float[] values, Missing other) {}
          @Component(requires = Missing.class) record B() {}
          @Each @With(Missing.class) static void run(Optional<Missing> missing) {}
        }
        """;
    assertThat(javac().diagnose("package game; " + Javac.IMPORTS + source))
        .isNotEmpty()
        .allSatisfy(error -> assertThat(error.getCode()).contains("cant.resolve"));
  }

  @Test
  void badDefaults() {
    refused(
        """
        @Component record A(int v) { @Default A of() { return this; } } // E1010 not static
        @Component record B(int v) { @Default private static B of() { return null; } } // E1010 private
        @Component record C(int v) { @Default static C of(int v) { return null; } } // E1010 parameters
        @Component record D(int v) { @Default static int of() { return 0; } } // E1010 Make it return D
        @Resource record E(int v) { @Default static E of() throws Exception { return null; } } // E1010 checked
        @Component record F(int v) {
          @Default static F one() { return null; }
          @Default static F two() { return null; } // E1010 second after one
        }
        @Event record G(int v) { @Default static G of() { return null; } } // E1008 @Default
        """);
  }

  @Test
  void badRequirements() {
    refused(
        """
        @Component(storage = Storage.HEAP) static class Mesh {}
        @Component(requires = String.class) record A() {} // E1011 A requires String
        @Component(requires = int.class) record B() {} // E1011 int is not a component
        @Component(requires = Mesh.class) record C() {} // E1010 has no default
        """);
  }

  @Test
  void backlogsOutOfRange() {
    refused(
        """
        @Event(backlog = 0) record Hit() {} // E1012 Use 1 to
        @Event(backlog = Integer.MAX_VALUE) record Miss() {} // E1012 1073741824
        """);
  }

  @Test
  void transientComponentsOffTheHeap() {
    refused(
        """
        @Transient @Component record A(int x) {} // E1008 A is stored off the heap
        @Transient @Component(storage = Storage.PACKED) record B() {} // E1008 Storage.HEAP
        @Transient @Component(storage = Storage.SPARSE) record C(int x) {} // E1008 no effect
        @Transient @Component(storage = Storage.HEAP) record D(int x) {}
        @Transient @Event record E(int x) {}
        """);
  }

  @Test
  void pinnedIdsThatCollide() {
    refused(
        """
        @Component(stableId = 7) record A() {}
        @Component(stableId = 8) record B() {}
        @Event(stableId = 7) record C() {} // E1013 game.Game.A and game.Game.C both pin the id 7
        """);
  }

  @Test
  void aMistakeInAComponentDoesNotHideOneInASystem() {
    refused(
        """
        @Component record Label(String text) {} // E1007 Label.text
        @Component record Position(float x) {}
        @Each static void twice(PositionMut a, PositionRef b) {} // E1018 Position
        """);
  }
}
