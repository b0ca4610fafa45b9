package dev.gatun.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\(([^):#\\s]*)(?:#([^)]+))?\\)");
  private static final Pattern CODE = Pattern.compile("(?s)```.*?```|`[^`\\n]*`");

  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.gatun.examples.Manual#pages")
  void eachLinkLeadsToAFileAndAHeading(Path page) {
    String prose = CODE.matcher(Example.read(page)).replaceAll("");
    for (MatchResult link : LOCAL_LINK.matcher(prose).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).as("A link in %s", page).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as("A link in %s to %s", page, target).contains(link.group(2));
      }
    }
  }

  private static List<String> anchors(Path page) {
    return Example.read(page)
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(line ->
            line.replaceAll("[^\\w -]", "").strip().replace(' ', '-').toLowerCase(Locale.ROOT))
        .toList();
  }
}
