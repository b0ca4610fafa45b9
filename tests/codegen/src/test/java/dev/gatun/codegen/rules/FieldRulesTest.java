package dev.gatun.codegen.rules;

import dev.gatun.codegen.compiler.Javac;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FieldRulesTest extends Rules {
  @Test
  void typesWithoutAFixedLayout() {
    refused(
        """
        enum Nothing {}
        record Empty() {}
        @Component record Bag(
            List<String> items, // E1004 Bag.items has the type List
            Integer count, // E1004 Use int
            Object anything, // E1004 Storage.HEAP
            Nothing nothing, // E1004 no constants
            Empty empty, // E1004 as a tag
            @Length(2) float[][] grid, // E1004 array of arrays
            @Length(2) @Capacity(4) String[] names) {} // E1004 array of strings
        @Event record Said(StringBuilder text) {} // E1004 Said.text
        """);
  }

  @Test
  void missingSizes() {
    refused(
        """
        @Component record Health(
            String label, // E1007 Health.label is a String, which has no fixed size
            float[] weights, // E1007 @Length(n)
            @Length(0) int[] none, // E1007 at least 1
            @Capacity(-1) String less) {} // E1007 @Capacity(-1)
        """);
  }

  @Test
  void misplacedAnnotations() {
    refused(
        """
        @Component record Odd(
            @Length(2) float x, // E1008 not an array
            @Capacity(2) int y, // E1008 not a String
            @EntityId int owner) {} // E1008 not a long
        @Component(storage = Storage.HEAP)
        record Held(
            @EntityId long owner,
            @EntityId java.util.List<Long> friends,
            @EntityId String name, // E1008 on a long
            @Length(2) int[] sizes) {} // E1008 not on the heap
        """);
  }

  @Test
  void recursion() {
    refused(
        """
        @Component record Node(Node next) {} // E1005 Node.next makes Node contain itself
        record Branch(@Length(2) Tree[] trees) {} // E1005 Tree.branch.trees
        @Component record Tree(Branch branch) {}
        """);
  }

  @Test
  void genericAndPrivateFields() {
    refused(
        """
        record Pair<T>(T a, T b) {}
        private record Secret(int value) {}
        @Component record Holder(
            Pair<Float> pair, // E1002 generic type Pair
            Secret secret) {} // E1003 cannot reach Secret
        """);
  }

  @Test
  void tooManyBytesOrFields() {
    refused(
        """
        record Cell(byte a, byte b) {}
        @Component record Big(@Length(16385) int[] values) {} // E1006 limit of 65536
        @Component record Huge(@Length(Integer.MAX_VALUE) long[] values) {} // E1006 limit of 65536
        @Component record Wide(@Length(513) Cell[] cells) {} // E1006 limit of 1024
        @Component record Vast(@Length(Integer.MAX_VALUE) Cell[] cells) {} // E1006 limit of 1024
        """);
  }

  @Test
  void componentsAtTheLimitsCompile() {
    accepted(
        """
        enum Side { LEFT, RIGHT }
        record A(%s) {}
        @Component record Wide(%s) {}
        @Component(storage = Storage.PACKED) record Big(@Length(16384) int[] values) {}
        @Component record Deep(L1 next) {}
        %s
        record L31(int value) {}
        """
            .formatted(
                repeated(0, 32, "Side s%s", ", "),
                repeated(0, 32, "A a%s", ", "),
                repeated(1, 31, "record L%s(L%s next) {}", " ")));
  }

  @Test
  void nestingPastTheLimit() {
    refused(
        "@Component record Deep(L1 next) {} "
            + repeated(1, 32, "record L%s(L%s next) {}", " ")
            + "record L32(int value) {} // E1006 more than 32 deep\n");
  }

  @Test
  void sharedRecordsAreRefusedWithoutExponentialWork() {
    refused(
        "@Component record Bomb(L1 a, L1 b) {} "
            + repeated(1, 31, "record L%s(L%s a, L%2$s b) {}", " ")
            + "record L31(int value) {} // E1006 limit of 1024\n");
  }

  @Test
  void aMistakeInAJarIsReportedAtTheFieldThatUsesIt() {
    Path library =
        new Javac(folder.resolve("library"))
            .withoutProcessor()
            .build(
                "package lib; public record Label(String text) {}",
                "package lib; public record Box(Inside inside) { record Inside(int value) {} }");
    refused(
        javac().using(library),
        """
        @Component record Sign(
            lib.Label label, // E1007 Sign.label.text
            lib.Box box) {} // E1003 cannot reach Inside
        """);
  }

  private static String repeated(int from, int to, String format, String separator) {
    return IntStream.range(from, to)
        .mapToObj(i -> format.formatted(i, i + 1))
        .collect(Collectors.joining(separator));
  }
}
