package dev.gatun.codegen.rules;

import dev.gatun.codegen.compiler.Javac;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class NameRulesTest extends Rules {
  @Test
  void accessorsThatClash() {
    refused(
        """
        record Point(float x) {}
        record Text(int string) {}
        @Component record Odd(
            Point at,
            float atX, // E1009 atX(), which Odd.at.x needs too
            int get, // E1009 get()
            long has, // E1009 has(long)
            Text to) {} // E1009 toString()
        """);
  }

  @Test
  void classesThatClash() {
    refused(
        """
        static class One { @Component record Mass(float kg) {} }
        static class Two { @Component record Mass(float kg) {} } // E1009 game.Game.One.Mass needs too
        @Archetype(store = "Game") record Body() {} // E1009 is taken by game.Game
        @Archetype(store = "RockRef") record Rock() {} // E1009 needs twice
        """);
  }

  @Test
  void aClashWithAnEarlierBuild() {
    Path classes =
        javac()
            .build(
                "package game; "
                    + Javac.IMPORTS
                    + "class Old { @Component record Mass(float kg) {} }");
    refused(
        javac().using(classes),
        "@Component record Mass(int g) {} // E1009 game.Old.Mass needs too\n");
  }

  @Test
  void systemConstantsThatClash() {
    refused(
        """
        @Once static void all() {} // E1009 list of all systems
        @Once static void step() {}
        @Once static void step(World world) {} // E1009 STEP
        """);
  }

  @Test
  void aStoreNameStaysAName() {
    refused(
        """
        @Archetype(store = "X {} class Y") record A() {} // E1012 simple class name
        @Archetype(store = "record") record B() {} // E1012 "record"
        @Archetype(store = "../C") record C() {} // E1012 simple class name
        """);
  }

  @Test
  void namesThatGeneratedCodeUsesAreFree() {
    accepted(
        """
        enum HP { LOW }
        record Span(int i, int value) {}
        @Component(storage = Storage.PACKED) record Torus(
            float r, float R, int layout, int stride, int cursor, int memory, int value, int yield,
            int set, int structs, int größe, int $cost, HP hp, @Length(2) Span[] all, Span i, Span read) {}
        @Component record ID(int id) { @Default static ID none() { return new ID(0); } }
        @Component record Cursor(int locator, int descriptor) {}
        @Component record Layout(org.joml.Matrix4f view) {}
        @Component record Fields(int a) {}
        @Archetype record Kit(Cursor row, Optional<ID> values, Optional<Layout> record, Fields first, Torus cursors) {}
        @Each static void loop(TorusMut rows, CursorRef from, IDRef row, LayoutRef arguments) {}
        """);
  }

  @Test
  void typesMayHideThoseOfTheLanguageAndTheEngine() {
    String start = "package game; import dev.gatun.component.Component; ";
    javac()
        .build(
            start + "@Component record Object(int id) {}",
            start + "@Component record Override(int id) {}",
            start + "@Component record Part(int id) {}",
            start + "@Component record List(int id) {}",
            start + "@Component record Mut(int id) {}",
            start + "@Component record Storage(int id) {}",
            start
                + "@dev.gatun.component.Archetype record Machine(Part part, Object object, List list) {}");
  }
}
