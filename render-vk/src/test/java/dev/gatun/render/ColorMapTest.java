package dev.gatun.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.render.ColorMap.Stop;
import dev.gatun.render.component.Color;
import java.util.List;
import org.junit.jupiter.api.Test;

class ColorMapTest {
  private static final Color RED = Color.of(1, 0, 0);
  private static final Color BLUE = Color.of(0, 0, 1);

  @Test
  void aGradientMixesInSrgbAndByAlpha() {
    assertThat(ColorMap.GREYS.at(0.2).red()).isCloseTo(Color.srgb(0x333333).red(), within(1e-6f));
    assertThat(ColorMap.GREYS.reversed().at(0.8).red())
        .isCloseTo(Color.srgb(0x333333).red(), within(1e-6f));
    assertThat(ColorMap.gradient(new Color(0, 0, 1, 0), RED).at(0.5))
        .isEqualTo(new Color(1, 0, 0, 0.5f));
  }

  @Test
  void stopsMayMakeAnEdgeAndLeaveTheEndsOut() {
    ColorMap edge = ColorMap.gradient(List.of(new Stop(0.3, RED), new Stop(0.3, BLUE)));
    assertThat(List.of(edge.at(-1), edge.at(0.29), edge.at(0.3), edge.at(2)))
        .containsExactly(RED, RED, BLUE, BLUE);
    assertThat(edge.withMissing(RED).reversed().at(Double.NaN)).isEqualTo(RED);
  }

  @Test
  void aPaletteHasEqualShares() {
    ColorMap two = ColorMap.palette(RED, BLUE);
    assertThat(List.of(two.at(-1), two.at(0.49), two.at(0.5), two.at(1)))
        .containsExactly(RED, RED, BLUE, BLUE);
    assertThat(ColorMap.distinct(100).colors(0)).hasSize(100).doesNotHaveDuplicates();
  }

  @Test
  void refusesWhatItCannotShow() {
    assertThatThrownBy(() -> ColorMap.gradient(RED)).hasMessageContainingAll("E717", "2 to");
    assertThatThrownBy(() -> ColorMap.distinct(-1)).hasMessageContaining("E717");
    assertThatThrownBy(() -> ColorMap.palette(RED.times(2))).hasMessageContaining("from 0 to 1");
    assertThatThrownBy(() -> ColorMap.gradient(List.of(new Stop(0.5, RED), new Stop(0.4, BLUE))))
        .hasMessageContaining("rising position");
    assertThatThrownBy(() -> ColorMap.gradient(List.of(new Stop(0, RED), new Stop(100, BLUE))))
        .hasMessageContaining("range()");
  }
}
