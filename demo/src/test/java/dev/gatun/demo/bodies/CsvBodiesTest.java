package dev.gatun.demo.bodies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.gatun.demo.scene.BadInputException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvBodiesTest {
  private static final String HEADER = "name,x,y,vx,vy,mass\n";
  private static final String SUN = "Sol,0,0,0,-0.5,1500\n";
  private static final String MOON = "Mén,1.25,-2,3e-3,4,0.75\n";
  private static final String CLEAN = HEADER + SUN + MOON;
  private static final String GERMAN = CLEAN.replace(',', ';').replace('.', ',');

  @TempDir Path folder;

  static Stream<Arguments> asPeopleSaveThem() {
    return Stream.of(
        argumentSet("clean", CLEAN),
        argumentSet("BOM and CRLF", "\uFEFF" + CLEAN.replace("\n", "\r\n")),
        argumentSet("CR, no last one", CLEAN.strip().replace('\n', '\r')),
        argumentSet("tabs", CLEAN.replace(',', '\t')),
        argumentSet("aligned with spaces", CLEAN.replace(",", " \t ").indent(2)),
        argumentSet("NumPy's header", "# " + CLEAN.replace(',', ' ')),
        argumentSet("spaces after commas", CLEAN.replace(",", ",\u00A0 ")),
        argumentSet("semicolons and decimal commas", GERMAN),
        argumentSet("German thousands", GERMAN.replace("1500", "1.500")),
        argumentSet("French thousands", GERMAN.replace("1500", "1\u202F500,0")),
        argumentSet("English thousands", CLEAN.replace("1500", "\"1,500\"")),
        argumentSet("Excel's separator line", "sep=~\n" + CLEAN.replace(',', '~')),
        argumentSet("quotes", CLEAN.replaceAll("[^,\n]+", "\"$0\"")),
        argumentSet("Fortran, a typeset minus", CLEAN.replace("3e", "3.0D").replace('-', '−')),
        argumentSet("titles", "Body,X (au),Pos Y,V_x,\"vy\n[au/d]\",MASS\n" + SUN + MOON),
        argumentSet("a title", "\"Bodies; x, y\n,,,\nMade 1.2.2020\n\n" + CLEAN),
        argumentSet("blank lines", HEADER + "\n" + SUN + " \n,,,,,\n" + MOON + "\n\n"),
        argumentSet("trailing separators", CLEAN.replace("\n", ",,\n")),
        argumentSet("comments", HEADER + "# inner\n" + SUN + "#Old,1,1,1,1,1\n" + MOON),
        argumentSet("units", HEADER + ",au,au,au/d,au/d,kg\n" + SUN + MOON),
        argumentSet("joined files", HEADER + SUN + "\uFEFF" + HEADER + MOON),
        argumentSet("a total and a note", CLEAN + "Total,1.25,-2,0,3.5,1500.75\n\nSource: me\n"),
        argumentSet("pasted from Markdown", "```csv\n" + CLEAN + "```\n"),
        argumentSet(
            "order and extra columns",
            """
            ,mass,vy,notes,vx,y,x,r,name
            0,1500,-0.5,"hot, ""big""\",0,0,0,9,Sol
            1,0.75,4,"two
            lines",3e-3,-2,1.25,8,Mén
            """));
  }

  @ParameterizedTest
  @MethodSource
  void asPeopleSaveThem(String text) throws IOException {
    assertSunAndMoon(read(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM", "X-UTF-32BE-BOM", "cp1252"})
  void readsEachEncoding(String charset) throws IOException {
    assertSunAndMoon(read(GERMAN, charset));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void saysWhenAByteOrderMarkIsMissing(String charset) {
    assertThatThrownBy(() -> read(GERMAN, charset))
        .hasMessageContaining("without a byte order mark");
  }

  /** DOS's ü is a byte that neither UTF-8 nor Windows-1252 has. */
  @Test
  void readsTheNumbersOfAFileInAnotherCodePage() throws IOException {
    assertThat(read("x,y,vx,vy,m,name\n0,0,0,0,7,Müller", "IBM850").bodies())
        .extracting(Body::mass)
        .containsExactly(7.0);
  }

  /** One such character among numbers gives statistics nothing to go on. */
  @ParameterizedTest
  @ValueSource(strings = {"é", "ó", "ö", "öß", "ção", "µ", "°", "’", "€"})
  void readsALoneAccentWhereverItIs(String accent) throws IOException {
    for (String charset : List.of("UTF-8", "cp1252")) {
      for (int rows : new int[] {0, 2000}) {
        String text = "x,y,vx,vy,m,name\n" + "1,2,3,4,5,\n".repeat(rows) + "0,0,0,0,1," + accent;
        assertThat(read(text, charset).bodies().getLast().name()).as(charset).isEqualTo(accent);
      }
      assertThat(read("x,y,vx,vy,m,%s\n0,0,0,0,1,2\n".formatted(accent), charset).ignored())
          .containsExactly("column \"" + accent + '"');
    }
  }

  private static void assertSunAndMoon(BodyFile file) {
    assertThat(file.format()).isEqualTo(BodyFile.Format.CSV);
    assertThat(file.bodies())
        .extracting(Body::name, Body::x, Body::y, Body::z, Body::vx, Body::vy, Body::mass)
        .containsExactly(
            tuple("Sol", 0.0, 0.0, 0.0, 0.0, -0.5, 1500.0),
            tuple("Mén", 1.25, -2.0, 0.0, 0.003, 4.0, 0.75));
  }

  @Test
  void readsTheOptionalColumns() throws IOException {
    String rest = ",1,2,3,4,5,6,7\n";
    BodyFile file =
        read(
            "color,x,y,z,vx,vy,vz,m\n"
                + String.join(rest, "#FF8800", "#f80", "255 136 0", "Red", "", ""));
    assertThat(file.bodies().getFirst())
        .isEqualTo(new Body(2, "", 1, 2, 3, 4, 5, 6, 7, OptionalInt.of(0xFF8800)));
    assertThat(file.bodies())
        .extracting(body -> body.colour().orElse(-1))
        .containsExactly(0xFF8800, 0xFF8800, 0xFF8800, 0xFF0000, -1);
    assertThat(read("x,y,vx,vy,m,r,g,b\n0,0,0,0,1,1,2,3").bodies().getFirst().colour())
        .hasValue(0x010203);
  }

  @Test
  void tellsWhatItLeftUnread() throws IOException {
    assertThat(read("x,y,vx,vy,vzz,mass\n#0,0,0,0,0,1\n0,0,0,0,0,1\nSum,0,0,0,0,1\n").ignored())
        .containsExactly("column \"vzz\"", "the comment on line 2", "the footer on line 4");
  }

  static Stream<Arguments> namesTheLineAndTheCause() {
    return Stream.of(
        Arguments.of("", "the file is empty"),
        Arguments.of(" \n", "the file is empty"),
        Arguments.of("PK\3\4\0\0\10\0 and more of an archive", "not a text file"),
        Arguments.of(SUN + MOON, "no line names the columns x, y, vx, vy, mass"),
        Arguments.of(
            "Title\n" + CLEAN.replace("mass", "mas"), "line 2: the header has no column mass"),
        Arguments.of(CLEAN.replace("name", "X"), "line 1: columns 1 and 2 both mean x"),
        Arguments.of(HEADER, "line 1: no bodies"),
        Arguments.of(
            "t\n\n" + CLEAN.replace("1.25", "NaN"), "line 5: x is \"NaN\", which is not a"),
        Arguments.of(CLEAN.replace("1.25", "1.2.5"), "line 3: x is \"1.2.5\", which is not a"),
        Arguments.of(CLEAN.replace("1.25", "1 2"), "line 3: x is \"1 2\", which is not a"),
        Arguments.of(CLEAN.replace("1.25", "1f"), "line 3: x is \"1f\", which is not a"),
        Arguments.of(CLEAN.replace("1.25", "1e999"), "line 3: x is \"1e999\", which is too large"),
        Arguments.of(CLEAN.replace("1.25", ""), "line 3: x is empty"),
        Arguments.of(CLEAN.replace("1.25", "1,25"), "line 3: the row has 7 values"),
        Arguments.of(CLEAN.replace("1.25,", ""), "line 3: the row has 5 values"),
        Arguments.of(
            CLEAN.replace("0.75", "-1"), "line 3: mass is -1.0, but it cannot be negative"),
        Arguments.of(CLEAN.replace("Sol", "\"Sol"), "line 2: a quote opens here"),
        Arguments.of(HEADER + '"' + SUN + '"' + MOON, "line 2: a quote opens here"),
        Arguments.of(HEADER + SUN + "\nMars\n" + MOON, "line 4: this is not a body"),
        Arguments.of("x;y;vx;vy;m\n1.500;0;0;0;1", "line 2: x is \"1.500\", which may have a"),
        Arguments.of("x\ty\tvx\tvy\tm\n1,500\t0\t0\t0\t1", "Write 1.5000 or 1500"),
        Arguments.of("x;y;vx;vy;m\n1,500;0,5;0.5;0;1", "line 2: x is \"1,500\", which may have a"),
        Arguments.of(
            "x,y,vx,vy,m,colour\n0,0,0,0,1,rde", "line 2: the colour \"rde\" is not known"),
        Arguments.of(HEADER + "a".repeat(100_001), "line 2: longer than the limit"),
        Arguments.of(HEADER + SUN.repeat(250_001), "line 250002: more than 250000 bodies"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource
  void namesTheLineAndTheCause(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("bodies.csv: ", message);
  }

  @Test
  void refusesWhatIsNoFileOrTooLarge() throws IOException {
    Path file = folder.resolve("huge.csv");
    assertThatThrownBy(() -> BodyFile.read(file)).hasMessageContaining("no such file");
    assertThatThrownBy(() -> BodyFile.read(folder)).hasMessageContaining("is a folder");
    try (RandomAccessFile huge = new RandomAccessFile(file.toFile(), "rw")) {
      huge.setLength(TextFile.MAX_BYTES + 1L);
    }
    assertThatThrownBy(() -> BodyFile.read(file)).hasMessageContaining("limit of 128 MiB");
  }

  private BodyFile read(String text) throws IOException {
    return read(text, "UTF-8");
  }

  private BodyFile read(String text, String charset) throws IOException {
    return BodyFile.read(
        Files.writeString(folder.resolve("bodies.csv"), text, Charset.forName(charset)));
  }
}
