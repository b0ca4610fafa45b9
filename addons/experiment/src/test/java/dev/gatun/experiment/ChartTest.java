package dev.gatun.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

class ChartTest {
  @TempDir private Path folder;
  private Document svg;

  @Test
  void aFewPointsEachGetALineAndABandWhereDuckDbPutsThem() throws Exception {
    draw(Walk.sweep().set("note=a<b,\"c & \u0001d\"").replicates(5).steps(4));
    assertThat(find("/svg/text")).contains("note = a<b", "note = c & d");
    assertThat(find("//g/text[1]")).containsExactly("count", "centre", "squares");

    // The labels of the first and last ticks turn pixels back into values.
    List<String> labels = find("//g[2]/text[@text-anchor='end']");
    List<String> heights = find("//g[2]/text[@text-anchor='end']/@y");
    double low = Double.parseDouble(labels.getFirst());
    double bottom = Double.parseDouble(heights.getFirst()) - 4;
    double perPixel =
        (Double.parseDouble(labels.getLast()) - low)
            / (Double.parseDouble(heights.getLast()) - 4 - bottom);
    List<Object> expected =
        Checks.select(
                folder.resolve("runs.csv"),
                "select avg(centre), avg(centre) + stddev(centre) from FILE where step = 4 and run < 5")
            .getFirst();
    List<String> shapes = List.of("polyline", "polygon");
    for (int i = 0; i < 2; i++) {
      String points = find("//g[2]/" + shapes.get(i) + "/@points").getFirst();
      double y = Double.parseDouble(points.split("[ ,]", -1)[9]);
      assertThat(low + (y - bottom) * perPixel)
          .isCloseTo((Double) expected.get(i), within(Math.abs(perPixel)));
    }
  }

  @Test
  void manyPointsAreShownAgainstEachParameterAndFailedRunsAreLeftOut() throws Exception {
    draw(Walk.sweep().set("stepSize=0..1").set("fault=none,exception").latinHypercube(100));
    assertThat(find("/svg/text").getFirst()).contains("at step 5", "50 runs; 50 more failed");
    assertThat(find("//g")).hasSize(6);
    assertThat(find("//g[3]/text")).contains("centre", "stepSize");
    assertThat(find("//g[3]/circle")).hasSizeBetween(10, 16);
    assertThat(find("//g[4]/text")).contains("NONE", "EXCEPTION");
    assertThat(find("//g[4]/circle")).hasSize(1);
  }

  @Test
  void aLongRunIsThinnedAndKeepsItsEnd() throws Exception {
    draw(Walk.sweep().steps(2001));
    String points = find("//g[1]/polyline/@points").getFirst();
    assertThat(points.split(" ", -1)).hasSizeBetween(200, 302);
    assertThat(points).contains(" 384.0,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fault=set_up", "walkers=0", "stepSize=1e200", "drift=1e-30,0"})
  void oddValuesStillGiveAPicture(String assignment) throws Exception {
    draw(Walk.sweep().set(assignment).replicates(2));
    assertThat(find("//g")).hasSize(3);
    assertThat(folder.resolve("runs.svg")).content().doesNotContain("NaN", "Infinity");
  }

  private void draw(Sweep.Builder<?> sweep) throws Exception {
    Path chart = folder.resolve("runs.svg");
    SweepJob.of(sweep.build(), folder.resolve("runs.csv")).chart(chart).run();
    svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(chart.toFile());
  }

  private List<String> find(String path) throws Exception {
    NodeList nodes =
        (NodeList)
            XPathFactory.newInstance().newXPath().evaluate(path, svg, XPathConstants.NODESET);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> nodes.item(i).getTextContent())
        .toList();
  }
}
