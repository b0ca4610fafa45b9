package dev.gatun.bench.compare.result;

import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** An SVG chart of Gatun's speed over that of the best ECS peer, on a logarithmic scale. */
public final class LeadChart {
  private static final int WIDTH = 760;
  private static final int TOP = 64;
  private static final int ROW = 24;
  private static final int LEFT = 190;
  private static final int RIGHT = 690;

  private final StringBuilder svg = new StringBuilder();
  private final int lowestPower;
  private final int highestPower;

  private LeadChart(Collection<Figure> leads) {
    DoubleSummaryStatistics powers =
        leads.stream().mapToDouble(lead -> log2(lead.value())).summaryStatistics();
    lowestPower = (int) Math.floor(Math.min(-1, powers.getMin()));
    highestPower = (int) Math.ceil(Math.max(1, powers.getMax()));
  }

  public static String of(Results results) {
    Map<String, Figure> leads = new LinkedHashMap<>();
    for (Results.Case measured : results.cases()) {
      results.lead(measured).ifPresent(lead -> leads.put(measured.scenario(), lead));
    }
    return new LeadChart(leads.values()).draw(leads);
  }

  private String draw(Map<String, Figure> leads) {
    int bottom = TOP + ROW * leads.size();
    line(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%s' height='%s' font-family='sans-serif' font-size='13' fill='#222'>",
        WIDTH, bottom + 16);
    line("<rect width='100%%' height='100%%' fill='#fff'/>");
    line(
        "<text x='16' y='26' font-size='15' font-weight='bold'>Gatun's speed over that of the fastest ECS peer</text>");
    for (int power = lowestPower; power <= highestPower; power++) {
      double x = x(Math.pow(2, power));
      line("<path d='M%.1f %sV%s' stroke='%s'/>", x, TOP - 4, bottom, power == 0 ? "#222" : "#ddd");
      line(
          "<text x='%.1f' y='%s' text-anchor='middle' fill='#666'>%s</text>",
          x, TOP - 10, power < 0 ? "1/" + (1 << -power) : (1 << power) + "×");
    }
    int top = TOP;
    for (Map.Entry<String, Figure> lead : leads.entrySet()) {
      bar(top, lead.getKey(), lead.getValue());
      top += ROW;
    }
    return svg.append("</svg>\n").toString();
  }

  private void bar(int top, String scenario, Figure lead) {
    double end = x(lead.value());
    line("<text x='%s' y='%s' text-anchor='end'>%s</text>", LEFT - 16, top + 16, scenario);
    line(
        "<rect x='%.1f' y='%s' width='%.1f' height='14' fill='%s'/>",
        Math.min(end, x(1)),
        top + 5,
        Math.abs(end - x(1)),
        lead.value() >= 1 ? "#3f86c6" : "#e08a3c");
    line(
        "<path d='M%.1f %sH%.1f' stroke='#222'/>",
        x(lead.value() - lead.error()), top + 12, x(lead.value() + lead.error()));
    line("<text x='%s' y='%s' text-anchor='end'>%.2f×</text>", WIDTH - 14, top + 16, lead.value());
  }

  private double x(double lead) {
    double power = Math.clamp(log2(Math.max(lead, Double.MIN_NORMAL)), lowestPower, highestPower);
    return LEFT + (RIGHT - LEFT) * (power - lowestPower) / (highestPower - lowestPower);
  }

  private static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void line(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
