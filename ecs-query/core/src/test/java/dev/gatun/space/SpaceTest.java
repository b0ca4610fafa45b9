package dev.gatun.space;

import static dev.gatun.space.Fixtures.assertRefused;
import static dev.gatun.space.Fixtures.assertUniform;
import static dev.gatun.space.Neighborhood.MOORE;
import static dev.gatun.space.Neighborhood.VON_NEUMANN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.SpaceError;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SpaceTest {
  static Stream<Space> spaces() {
    int[][] sizes = {
      {1, 1, 1}, {1, 5, 1}, {6, 1, 1}, {2, 2, 1}, {3, 3, 1}, {4, 7, 1}, {1, 1, 4}, {2, 3, 2},
      {5, 4, 3}
    };
    return Stream.of(sizes)
        .flatMap(size ->
            Stream.of(true, false).map(wraps -> new Space(size[0], size[1], size[2], wraps)));
  }

  @ParameterizedTest
  @MethodSource("spaces")
  void cellsAreNumberedAlongXThenYThenZ(Space space) {
    int cell = 0;
    for (int z = 0; z < space.depth(); z++) {
      for (int y = 0; y < space.height(); y++) {
        for (int x = 0; x < space.width(); x++, cell++) {
          assertThat(List.of(space.x(cell), space.y(cell), space.z(cell), space.cell(x, y, z)))
              .containsExactly(x, y, z, cell);
        }
      }
    }
    assertThat(space.cells()).isEqualTo(cell);
    assertThat(IntStream.rangeClosed(-2, cell + 1).filter(space::contains)).hasSize(cell);
  }

  @Test
  void distancesTakeTheShorterWayRound() {
    Space torus = new Space(10, 7, 4, true);
    Space room = new Space(10, 7, 4, false);
    int from = room.cell(1, 6, 0);
    int to = room.cell(9, 0, 1);

    assertThat(List.of(room.dx(from, to), room.dy(from, to), room.dz(from, to)))
        .containsExactly(8, -6, 1);
    assertThat(List.of(torus.dx(from, to), torus.dy(from, to), torus.dz(from, to)))
        .containsExactly(-2, 1, 1);
    assertThat(room.distance(from, to)).isEqualTo(Math.sqrt(101));
    assertThat(torus.distance(to, from)).isEqualTo(Math.sqrt(6));
  }

  @ParameterizedTest
  @CsvSource({"268435456, 1, 1", "16383, 16385, 1", "3, 89478485, 1", "49, 107, 51198"})
  void coordinatesAreExactInTheLargestSpaces(int width, int height, int depth) {
    Space space = Space.walled(width, height, depth);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 2000; i++) {
      int start = random.nextInt(height * depth) * width;
      for (int cell : new int[] {start, start + width - 1, space.cells() - 1 - i}) {
        assertThat(new int[] {space.x(cell), space.y(cell), space.z(cell)})
            .isEqualTo(new int[] {cell % width, cell / width % height, cell / width / height});
      }
    }
  }

  @ParameterizedTest
  @MethodSource("spaces")
  void coordinatesWrapOrMeetAWall(Space space) {
    int[] values = {Integer.MIN_VALUE, -1_000_003, -8, -1, 0, 1, 3, 6, 15, Integer.MAX_VALUE};
    for (int x : values) {
      for (int y : values) {
        int z = x ^ y;
        assertThat(space.cell(x, y)).isEqualTo(cellOrNone(space, x, y, 0));
        assertThat(space.cell(x, y, z)).isEqualTo(cellOrNone(space, x, y, z));
        assertThat(space.nearest(x, y)).isEqualTo(nearest(space, x, y, 0));
        assertThat(space.nearest(x, y, z)).isEqualTo(nearest(space, x, y, z));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("spaces")
  void anOffsetOfAnySizeWrapsOrMeetsAWall(Space space) {
    int[] steps = {Integer.MIN_VALUE, -9, -1, 0, 1, 2, Integer.MAX_VALUE};
    for (int cell : new int[] {0, space.cells() / 2, space.cells() - 1}) {
      long x = space.x(cell);
      long y = space.y(cell);
      long z = space.z(cell);
      for (int a : steps) {
        for (int b : steps) {
          assertThat(space.offset(cell, a, b))
              .as("%s by (%s, %s)", cell, a, b)
              .isEqualTo(cellOrNone(space, x + a, y + b, z));
          assertThat(space.offset(cell, 0, a, b)).isEqualTo(cellOrNone(space, x, y + a, z + b));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("spaces")
  void aCellCoversThePointsUpToTheNext(Space space) {
    float[] values = {-1e9f, -7.5f, -1, -1e-30f, -0f, 0.999f, 1, 2.5f, Math.nextDown(4f), 1e9f};
    for (float x : values) {
      for (float y : values) {
        long i = (long) Math.floor(x);
        long j = (long) Math.floor(y);
        assertThat(space.cellAt(x, y)).isEqualTo(nearest(space, i, j, 0));
        assertThat(space.cellAt(y, y, x)).isEqualTo(nearest(space, j, j, i));
      }
    }
    assertThat(space.cellAt(Float.NaN, Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY))
        .isBetween(0, space.cells() - 1);
  }

  @ParameterizedTest
  @MethodSource("spaces")
  void neighborsAreTheCellsWithinTheRadius(Space space) {
    for (int radius : new int[] {1, 2, 3, 5, Space.MAX_CELLS}) {
      for (Neighborhood around :
          List.of(Neighborhood.moore(radius), Neighborhood.vonNeumann(radius))) {
        for (int cell = 0; cell < space.cells(); cell++) {
          List<Integer> expected = byDistance(space, cell, around);
          assertThat(IntStream.of(space.neighbors(cell, around)).sorted().boxed().toList())
              .as("%s of %s", around, cell)
              .isEqualTo(expected);
          assertThat(space.neighborCount(cell, around)).isEqualTo(expected.size());
        }
      }
    }
  }

  @Test
  void neighborsComeInTheOrderOfTheirOffsets() {
    assertThat(Space.periodic(4, 4).neighbors(0, MOORE)).containsExactly(15, 12, 13, 3, 1, 7, 4, 5);
    assertThat(Space.periodic(3, 3, 3).neighbors(26, VON_NEUMANN))
        .containsExactly(17, 23, 25, 24, 20, 8);
  }

  @ParameterizedTest
  @MethodSource("spaces")
  void randomCellsAndNeighborsAreUniform(Space space) {
    SplittableRandom random = new SplittableRandom(2);
    assertUniform(
        IntStream.range(0, space.cells()).boxed().toList(), 200, () -> space.randomCell(random));
    for (Neighborhood around : List.of(MOORE, VON_NEUMANN, Neighborhood.vonNeumann(2))) {
      for (int cell : new int[] {0, space.cells() / 2, space.cells() - 1}) {
        List<Integer> expected =
            space.cells() == 1 ? List.of(Space.NONE) : byDistance(space, cell, around);
        assertUniform(expected, 300, () -> space.randomNeighbor(cell, around, random));
      }
    }
  }

  @Test
  void badSizesRadiiAndCellsAreRefused() {
    assertRefused(SpaceError.BAD_SPACE, () -> Space.walled(0, 1));
    assertRefused(SpaceError.BAD_SPACE, () -> Space.periodic(-2, -2));
    assertRefused(SpaceError.BAD_SPACE, () -> Space.periodic(2, 2, 0));
    assertRefused(SpaceError.BAD_SPACE, () -> Space.walled(Space.MAX_CELLS + 1, 1));
    assertRefused(SpaceError.BAD_SPACE, () -> Space.walled(1 << 16, 1 << 16, 1 << 16));
    assertRefused(SpaceError.BAD_SPACE, () -> Neighborhood.moore(0));
    assertRefused(SpaceError.BAD_SPACE, () -> Neighborhood.vonNeumann(Integer.MAX_VALUE));
    SplittableRandom random = new SplittableRandom(3);
    for (Space space : List.of(Space.periodic(4, 4), Space.walled(1, 1))) {
      List<IntUnaryOperator> calls =
          List.of(
              space::check,
              space::x,
              space::y,
              space::z,
              cell -> space.offset(cell, 0, 0),
              cell -> space.neighbors(cell, MOORE).length,
              cell -> space.neighborCount(cell, MOORE),
              cell -> space.randomNeighbor(cell, MOORE, random));
      for (IntUnaryOperator call : calls) {
        assertRefused(SpaceError.NO_SUCH_CELL, () -> call.applyAsInt(space.cells()));
        assertRefused(SpaceError.NO_SUCH_CELL, () -> call.applyAsInt(Space.NONE))
            .hasMessageContaining("Space.NONE");
      }
    }
  }

  private static List<Integer> byDistance(Space space, int cell, Neighborhood around) {
    List<Integer> cells = new ArrayList<>();
    for (int other = 0; other < space.cells(); other++) {
      int dx = distance(space, space.x(cell) - space.x(other), space.width());
      int dy = distance(space, space.y(cell) - space.y(other), space.height());
      int dz = distance(space, space.z(cell) - space.z(other), space.depth());
      int steps = around.diagonal() ? Math.max(dx, Math.max(dy, dz)) : dx + dy + dz;
      if (other != cell && steps <= around.radius()) {
        cells.add(other);
      }
    }
    return cells;
  }

  private static int distance(Space space, int difference, int size) {
    int direct = Math.abs(difference);
    return space.periodic() ? Math.min(direct, size - direct) : direct;
  }

  private static int cellOrNone(Space space, long x, long y, long z) {
    boolean inside =
        x >= 0 && x < space.width() && y >= 0 && y < space.height() && z >= 0 && z < space.depth();
    return inside || space.periodic() ? nearest(space, x, y, z) : Space.NONE;
  }

  private static int nearest(Space space, long x, long y, long z) {
    return fit(space, x, space.width())
        + space.width()
            * (fit(space, y, space.height()) + space.height() * fit(space, z, space.depth()));
  }

  private static int fit(Space space, long coordinate, int size) {
    return space.periodic() ? Math.floorMod(coordinate, size) : Math.clamp(coordinate, 0, size - 1);
  }
}
