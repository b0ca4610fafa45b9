package dev.gatun.simd.effect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.spi.ToolProvider;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the writes that are found in random methods with those that running them makes. */
class EffectsTest {
  private static final long SEED = Long.getLong("effects.seed", 2026);
  private static final int METHODS = Integer.getInteger("effects.methods", 80);
  private static final int STATICS = 4;
  private static final int STATEMENTS = 8;

  /** In these, X and Y are variables, S is a static array, and F is a flag of its own. */
  private static final List<String> FOLLOWED_EXACTLY =
      List.of(
          "X = S;",
          "X = S;",
          "X = F ? S : Y;",
          "X = new int[1];",
          "X = Y.clone();",
          "X = same(Y);",
          "X = last(3L, Y);",
          "X = new Box(Y).content;",
          "X = Optional.of(Y).map(Generated::same).orElseThrow();",
          "X = List.of(Y).iterator().next();",
          "{ int[] kept = Y; Supplier<int[]> later = () -> kept; X = later.get(); }",
          "try { if (F) throw new IllegalStateException(); } catch (RuntimeException e) { X = S; }",
          "if (F) X[0]++;",
          "raise(X);",
          "Arrays.fill(X, 7);",
          "Stream.<int[]>of(X).forEach(Generated::raise);");

  /** What a field or a collection held at one time, it is taken to hold at all times. */
  private static final List<String> FOLLOWED_SAFELY =
      List.of(
          "box.content = X;",
          "X = box.content;",
          "list.add(X);",
          "X = list.getLast();",
          "list.forEach(box::raiseInstead);",
          "map.put(1, X);",
          "X = map.getOrDefault(1, Y);",
          "X = list.toArray(new int[0][])[list.size() - 1];",
          "for (int i = 0; i < 2; i++) { int[] other = X; X = Y; Y = other; }");

  private static final String PRELUDE =
      """
      import java.util.*;
      import java.util.function.*;
      import java.util.stream.*;

      public class Generated {
        public static final int[] S0 = {0}, S1 = {0}, S2 = {0}, S3 = {0};
        static class Box {
          int[] content;
          Box(int[] content) { this.content = content; }
          void raiseInstead(int[] other) { raise(content = other); }
        }
        static <T> T same(T value) { return value; }
        static int[] last(long rounds, int[] value) { return rounds == 0 ? value : last(rounds - 1, value); }
        static void raise(int[] array) { array[0]++; }
      """;

  private static final Vector3f SCRATCH = new Vector3f();
  private static final Vector3fc UP = new Vector3f(0, 1, 0);
  private static final Matrix4f CAMERA = new Matrix4f();
  private static final float[] CELLS = new float[16];
  private static IntConsumer chain = _ -> {};

  @Test
  void everyWriteIsFoundAndNoneIsMadeUp(@TempDir Path folder) throws Exception {
    SplittableRandom random = new SplittableRandom(SEED);
    List<String> sources = new ArrayList<>();
    for (int i = 0; i < METHODS; i++) {
      sources.add(method("m" + i, i % 2 == 0, random));
    }
    try (URLClassLoader loader = compile(folder, sources)) {
      int writers = 0;
      for (int i = 0; i < METHODS; i++) {
        Method method = loader.loadClass("Generated").getMethod("m" + i, int.class);
        Set<String> made = writesMade(method);
        var found = assertThat(writesFound(method)).as("seed %s\n%s", SEED, sources.get(i));
        if (i % 2 == 0) {
          found.isEqualTo(made);
        } else {
          found.containsAll(made);
        }
        writers += made.isEmpty() ? 0 : 1;
      }
      assertThat(writers).isBetween(METHODS / 10, METHODS * 9 / 10);
    }
  }

  /** Reading each method once for each chain of callers would take 8^100 readings. */
  @Test
  void aLargeProgramIsFollowedToItsEnd(@TempDir Path folder) throws Exception {
    List<String> sources = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      String call = "b = m" + (i + 1) + "(a, new Box(b.content));";
      sources.add("static Box m" + i + "(int[] a, Box b) {" + call.repeat(8) + "return b; }");
    }
    sources.add("static Box m100(int[] a, Box b) { b.content[0] = a[0]; return b; }");
    sources.add("public static void top() { m0(S0, new Box(S1)); }");
    try (URLClassLoader loader = compile(folder, sources)) {
      assertThat(writesFound(loader.loadClass("Generated").getMethod("top"))).containsExactly("S1");
    }
  }

  static void readsWithALibrary() {
    UP.cross(SCRATCH, new Vector3f()).mulPosition(CAMERA.invert(new Matrix4f()));
  }

  static void writesWithALibrary() {
    UP.cross(new Vector3f(), SCRATCH);
    CAMERA.identity();
    new Matrix4f().get(CELLS);
  }

  @Test
  void aLibrarysCodeIsFollowed() throws Exception {
    assertThat(writesFound(EffectsTest.class.getDeclaredMethod("readsWithALibrary"))).isEmpty();
    assertThat(writesFound(EffectsTest.class.getDeclaredMethod("writesWithALibrary")))
        .containsExactly("CAMERA", "CELLS", "SCRATCH");
  }

  @SuppressWarnings("UnnecessaryMethodReference")
  static void wrapsALambdaInItself() {
    IntConsumer wrapped = chain;
    for (int i = 0; i < 3; i++) {
      wrapped = wrapped::accept;
    }
    chain = wrapped::accept;
    wrapped.accept(1);
  }

  @Test
  void aCycleOfLambdasEnds() throws Exception {
    assertThat(writesFound(EffectsTest.class.getDeclaredMethod("wrapsALambdaInItself")))
        .containsExactly("chain");
  }

  private static URLClassLoader compile(Path folder, List<String> methods) throws IOException {
    Path file = folder.resolve("Generated.java");
    Files.writeString(file, PRELUDE + String.join("\n", methods) + "}");
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, "-proc:none", "-nowarn", file.toString()))
        .isZero();
    return new URLClassLoader(new URL[] {folder.toUri().toURL()});
  }

  private static String method(String name, boolean exact, SplittableRandom random) {
    StringBuilder text = new StringBuilder("public static void " + name + "(int flags) {\n");
    text.append("int[] a = {0}, b = {0}; Box box = new Box(a);\n");
    text.append(
        "List<int[]> list = new ArrayList<>(List.of(a)); var map = new HashMap<Integer, int[]>();\n");
    for (int i = 0; i < STATEMENTS; i++) {
      List<String> kinds = exact || random.nextBoolean() ? FOLLOWED_EXACTLY : FOLLOWED_SAFELY;
      text.append(
          kinds
              .get(random.nextInt(kinds.size()))
              .replaceAll("\\bX\\b", random.nextBoolean() ? "a" : "b")
              .replaceAll("\\bY\\b", random.nextBoolean() ? "a" : "b")
              .replaceAll("\\bS\\b", "S" + random.nextInt(STATICS))
              .replaceAll("\\bF\\b", "(flags >> " + i + " & 1) > 0"));
      text.append('\n');
    }
    return text + "}";
  }

  private static Set<String> writesMade(Method method) throws ReflectiveOperationException {
    for (int flags = 0; flags < 1 << STATEMENTS; flags++) {
      method.invoke(null, flags);
    }
    Set<String> written = new TreeSet<>();
    for (int i = 0; i < STATICS; i++) {
      int[] array = (int[]) method.getDeclaringClass().getField("S" + i).get(null);
      if (array[0] != 0) {
        written.add("S" + i);
      }
      array[0] = 0;
    }
    return written;
  }

  private static Set<String> writesFound(Method method) {
    Effects effects = Effects.of(method, null, _ -> false);
    assertThat(effects.complete()).as("%s", method).isTrue();
    Set<String> written = new TreeSet<>();
    for (Effects.Touch touch : effects.touches()) {
      if (touch.writes() && touch.root() instanceof Root.Static(var field)) {
        written.add(field.getName());
      }
    }
    return written;
  }
}
