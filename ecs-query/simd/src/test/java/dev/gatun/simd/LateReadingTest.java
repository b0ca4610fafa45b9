package dev.gatun.simd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Initializers;
import dev.gatun.simd.fake.Cell;
import dev.gatun.simd.fake.FakeSystem;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A method is read late only where the program cannot tell. */
class LateReadingTest {
  private static final List<String> LOG = new ArrayList<>();

  private static int note(String name) {
    LOG.add(name);
    return 3;
  }

  enum Plain {
    ONE(1);

    static final Plain[] ALL = values();
    final int value;

    Plain(int value) {
      this.value = value;
    }
  }

  enum Noisy {
    ONE;

    Noisy() {
      note("enum");
    }
  }

  static class Parent {
    static final int VALUE = note("parent");
  }

  static final class Child extends Parent {}

  static final class Named {
    static final int VALUE = note("named");

    private Named() {}
  }

  static final class Hidden {
    static final int VALUE = note("hidden");

    private Hidden() {}
  }

  static class Rule {
    int apply(int value) {
      return value;
    }
  }

  static final class Special extends Rule {
    @Override
    int apply(int value) {
      return value == 12_345 ? Hidden.VALUE : value + 1;
    }
  }

  private static int inHelper(int value) {
    return value == 12_345 ? Named.VALUE : value;
  }

  static void named(Cell c) {
    c.i(inHelper(c.i()));
  }

  static void overridden(Cell c, Special special) {
    Rule rule = special;
    c.i(rule.apply(c.i()));
  }

  @Test
  void onlyAClassThatKeepsToItselfIsQuiet() {
    Initializers classes = new Initializers(LateReadingTest.class, new ClassFiles());
    assertThat(List.of(Plain.class, Rule.class)).allMatch(classes::isQuiet);
    assertThat(List.<Class<?>>of(Noisy.class, Parent.class, Child.class))
        .noneMatch(classes::isQuiet);
  }

  static class Reader {
    int value() {
      return Named.VALUE;
    }

    int twice() {
      return 2 * value();
    }
  }

  static final class Writer extends Reader {}

  static int inherited(Writer view) {
    return view.twice();
  }

  @Test
  void anInheritedAccessorIsNotSearched() {
    ClassFiles files = new ClassFiles();
    Code code =
        files.method(
            LateReadingTest.class, "inherited", MethodType.methodType(int.class, Writer.class));
    Initializers classes = new Initializers(LateReadingTest.class, files);
    assertThat(classes.areAllQuiet(code, Map.of(Writer.class, Set.of("value")))).isTrue();
    assertThat(classes.areAllQuiet(code, Map.of())).isFalse();
  }

  @Test
  void aClassThatTheCodeNamesIsInitializedAtOnce() {
    kernel(system("named")).initializeClasses();
    assertThat(LOG).contains("named");
  }

  @Test
  void aClassThatTheSearchMissedIsLeftToScalarCode() {
    FakeSystem system = system("overridden");
    Kernel kernel = kernel(system);
    kernel.initializeClasses();
    Paths.compare(system, Paths.lanes(kernel, ""), 1, 0, 200, "overridden");
    assertThat(LOG).doesNotContain("hidden");
  }

  private static Kernel kernel(FakeSystem system) {
    return Paths.kernel(system, Paths.TARGETS.getFirst());
  }

  private static FakeSystem system(String name) {
    return new FakeSystem(MethodHandles.lookup(), LateReadingTest.class, name);
  }
}
