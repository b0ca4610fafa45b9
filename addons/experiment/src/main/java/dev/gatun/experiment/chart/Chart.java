package dev.gatun.experiment.chart;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.apache.commons.text.StringEscapeUtils;

/**
 * A grid of panels under a caption and a legend, as SVG. The chart libraries of Java draw through
 * AWT, which needs fonts that a cluster's machines lack, and a module that the dist folder lacks.
 */
public final class Chart {
  /** Paul Tol's muted colours, which stay apart for the colour-blind, and black. */
  private static final List<String> COLOURS =
      List.of(
          "#332288", "#cc6677", "#117733", "#88ccee", "#882255", "#ddcc77", "#44aa99", "#aa4499",
          "#999933", "#000000");

  /** The most series in a panel. */
  public static final int MOST_SERIES = COLOURS.size();

  private static final int PANEL_WIDTH = 480;
  private static final int PANEL_HEIGHT = 290;
  private static final int PLOT_LEFT = 72;
  private static final int PLOT_TOP = 30;
  private static final int PLOT_WIDTH = 384;
  private static final int PLOT_HEIGHT = 210;
  private static final int MARGIN = 16;
  private static final int LINE = 20;
  private static final int KEY_WIDTH = 28;

  /** A generous width of a character, as no font is at hand to measure. */
  private static final double LETTER = 7;

  /**
   * One plot.
   *
   * @param words the labels of x = 0, 1, 2 and so on, or none for a scale of numbers
   * @param bars whether the spread is a bar at each point, and not a band along a line
   */
  public record Panel(
      String title, String xLabel, List<String> words, boolean bars, List<Series> series) {}

  private final String caption;
  private final List<String> legend;
  private final List<Panel> panels;
  private final int across;
  private final int width;
  private final StringBuilder svg = new StringBuilder();

  /** Takes a label for each series of a panel, or none, and the number of panels in a row. */
  public Chart(String caption, List<String> legend, List<Panel> panels, int across) {
    this.caption = caption;
    this.legend = legend;
    this.panels = panels;
    this.across = across;
    this.width = Math.max(across * PANEL_WIDTH, (int) (caption.length() * LETTER) + 2 * MARGIN);
  }

  public String toSvg() {
    svg.setLength(0);
    add("<rect width='100%%' height='100%%' fill='#fff'/>");
    add("<text x='%d' y='24' font-size='13'>%s</text>", MARGIN, escape(caption));
    int top = drawLegend(24 + LINE) - LINE / 2;
    for (int i = 0; i < panels.size(); i++) {
      add(
          "<g transform='translate(%d %d)'>",
          i % across * PANEL_WIDTH + PLOT_LEFT, top + i / across * PANEL_HEIGHT + PLOT_TOP);
      draw(panels.get(i));
      add("</g>");
    }
    int height = top + Math.ceilDiv(panels.size(), across) * PANEL_HEIGHT;
    return String.format(
        Locale.ROOT,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d'"
            + " font-family='sans-serif' font-size='12' fill='#222'>\n%3$s</svg>\n",
        width,
        height,
        svg);
  }

  /** Returns the baseline below the legend. */
  private int drawLegend(int top) {
    int room = width - 2 * MARGIN;
    int longest = legend.stream().mapToInt(String::length).max().orElse(0);
    int cell = Math.min(room, (int) (longest * LETTER) + KEY_WIDTH + MARGIN);
    int inRow = room / cell;
    for (int i = 0; i < legend.size(); i++) {
      int x = MARGIN + i % inRow * cell;
      int y = top + i / inRow * LINE;
      add("<path d='M%d %dh20' stroke='%s' stroke-width='4'/>", x, y - 4, COLOURS.get(i));
      add(
          "<text x='%d' y='%d'>%s</text>",
          x + KEY_WIDTH, y, escape(fitted(legend.get(i), room - KEY_WIDTH)));
    }
    return top + Math.ceilDiv(legend.size(), inRow) * LINE;
  }

  private void draw(Panel panel) {
    List<List<Series.Point>> lines = panel.series().stream().map(Series::points).toList();
    List<Series.Point> all = lines.stream().flatMap(List::stream).toList();
    Scale xs =
        panel.words().isEmpty()
            ? Scale.around(all.stream().mapToDouble(Series.Point::x), panel.bars() ? 0.06 : 0)
            : Scale.ofWords(panel.words());
    Scale ys =
        Scale.around(
            all.stream().flatMapToDouble(at -> DoubleStream.of(at.low(), at.high())), 0.04);
    drawAxes(panel, xs, ys);
    for (int i = 0; i < lines.size(); i++) {
      List<Series.Point> points = lines.get(i);
      if (panel.bars() || points.size() < 2) {
        drawBars(points, xs, ys, COLOURS.get(i));
      } else {
        add(
            "<polygon class='spread' points='%s %s' fill='%s' fill-opacity='0.18'/>",
            path(points, xs, ys, Series.Point::high),
            path(points.reversed(), xs, ys, Series.Point::low),
            COLOURS.get(i));
        add(
            "<polyline class='mean' points='%s' fill='none' stroke='%s' stroke-width='1.8'/>",
            path(points, xs, ys, Series.Point::mean), COLOURS.get(i));
      }
    }
  }

  private void drawAxes(Panel panel, Scale xs, Scale ys) {
    add("<text y='-10' font-size='14' font-weight='bold'>%s</text>", escape(panel.title()));
    ys.ticks()
        .forEach((value, label) -> {
          add("<path d='M0 %.1fh%d' stroke='#e4e4e4'/>", y(ys, value), PLOT_WIDTH);
          add("<text x='-6' y='%.1f' text-anchor='end'>%s</text>", y(ys, value) + 4, label);
        });
    xs.ticks()
        .forEach((value, label) -> {
          add("<path d='M%.1f %dv5' stroke='#888'/>", x(xs, value), PLOT_HEIGHT);
          add(
              "<text x='%.1f' y='%d' text-anchor='middle'>%s</text>",
              x(xs, value),
              PLOT_HEIGHT + 18,
              panel.words().isEmpty()
                  ? label
                  : escape(fitted(label, PLOT_WIDTH / xs.ticks().size())));
        });
    add("<path d='M0 0V%dh%d' fill='none' stroke='#888'/>", PLOT_HEIGHT, PLOT_WIDTH);
    add(
        "<text x='%d' y='%d' text-anchor='middle'>%s</text>",
        PLOT_WIDTH / 2, PLOT_HEIGHT + 36, escape(panel.xLabel()));
  }

  private void drawBars(List<Series.Point> points, Scale xs, Scale ys, String colour) {
    for (Series.Point at : points) {
      double x = x(xs, at.x());
      add(
          "<path class='spread' d='M%.1f %.1fV%.1f' stroke='%s' stroke-opacity='0.45' stroke-width='3'/>",
          x, y(ys, at.low()), y(ys, at.high()), colour);
      add(
          "<circle class='mean' cx='%.1f' cy='%.1f' r='4' fill='%s'/>",
          x, y(ys, at.mean()), colour);
    }
  }

  private static String path(
      List<Series.Point> points, Scale xs, Scale ys, ToDoubleFunction<Series.Point> value) {
    return points.stream()
        .map(at ->
            String.format(Locale.ROOT, "%.1f,%.1f", x(xs, at.x()), y(ys, value.applyAsDouble(at))))
        .collect(Collectors.joining(" "));
  }

  private static double x(Scale scale, double value) {
    return scale.place(value) * PLOT_WIDTH;
  }

  private static double y(Scale scale, double value) {
    return (1 - scale.place(value)) * PLOT_HEIGHT;
  }

  private static String fitted(String text, int pixels) {
    int letters = (int) (pixels / LETTER);
    return text.length() <= letters ? text : text.substring(0, letters - 1) + "…";
  }

  /** Also drops what XML cannot hold, such as control characters and half a surrogate pair. */
  private static String escape(String text) {
    return StringEscapeUtils.escapeXml10(text);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not a dependency.
  private void add(String element, Object... values) {
    svg.append(String.format(Locale.ROOT, element, values)).append('\n');
  }
}
