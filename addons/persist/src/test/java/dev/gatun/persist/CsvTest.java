package dev.gatun.persist;

import static dev.gatun.persist.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.StateError;
import dev.gatun.error.WorldError;
import dev.gatun.persist.Samples.Author;
import dev.gatun.persist.Samples.Frozen;
import dev.gatun.persist.Samples.Label;
import dev.gatun.persist.Samples.Mixed;
import dev.gatun.persist.Samples.Notes;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.state.Codec;
import dev.gatun.world.World;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  @AutoClose private final World world = World.create();

  @Test
  void eachElementOfEachFieldIsAColumn(@TempDir Path folder) {
    long first = world.spawn(Samples.mixed(), new Label("a,\"b\"\nc"), new Frozen());
    long second = world.spawn(Mixed.class, new Notes(List.of("x"), new Author(0)));
    world.names().set(first, "Zoë");
    Path file = folder.resolve("out.csv");
    QuerySpec spec =
        QuerySpec.builder()
            .read(Mixed.class)
            .optionalRead(Label.class, Frozen.class, Notes.class)
            .build();
    assertThat(Csv.write(world, world.query(spec), file)).isEqualTo(2);
    String columns =
        Stream.of(
                "flag letter small large mood at.x at.y weights[0] weights[1] corners[0].x corners[0].y corners[1].x corners[1].y"
                    .split(" ", -1))
            .map("\"Mixed.%s\""::formatted)
            .collect(Collectors.joining(","));
    assertThat(file)
        .content(StandardCharsets.UTF_8)
        .isEqualTo(
            "\uFEFFentity,name,"
                + columns
                + ",\"Label.text\",\"Frozen\",\"Notes\"\r\n"
                + first
                + ",\"Zoë\",true,233,-3,-9223372036854775808,\"ASLEEP\",1.0,2.0,NaN,-0.0,-Infinity,0.1,5.0,6.0,\"a,\"\"b\"\"\nc\",true,\r\n"
                + second
                + ",,false,0,0,0,\"CALM\",0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,,false,\"{\"\"lines\"\":[\"\"x\"\"],\"\"author\"\":{\"\"entity\"\":0}}\"\r\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "=SUM(A1)",
        "+1",
        "-2+3",
        "@cmd",
        "\t=1",
        " =1",
        "\r=1",
        "007",
        "1/2",
        "TRUE",
        "NA",
        "MARCH1",
        "'tis",
        "May 5 2020 10:00",
        "Montag, 5. Mai",
        "kr 5",
        "午前10:00",
        "五月五日",
        "مايو ٥",
        "WAHR",
        "Faux ",
        "ЛОЖЬ",
        "ΣΩΣΤΌ",
        "yanlış"
      })
  void textStaysText(String text) throws IOException {
    world.spawn(new Label(text));
    assertThat(export(Csv.Text.GUARDED)).endsWith(",\"'" + text + "\"\r\n");
    assertThat(export(Csv.Text.EXACT)).endsWith(",\"" + text + "\"\r\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "May",
        "Wahrheit",
        "Zoë Smith",
        "東京",
        "ship1",
        "unit_7",
        "Player 2",
        "Team1",
        "Корабль 3"
      })
  void otherTextIsLeftAlone(String text) throws IOException {
    world.spawn(new Label(text));
    assertThat(export(Csv.Text.GUARDED)).endsWith(",\"" + text + "\"\r\n");
  }

  @Test
  void datesTimesAndAmountsOfAnyLanguageStayText() throws IOException {
    Random random = new Random(1);
    List<Locale> locales =
        Locale.availableLocales().sorted(Comparator.comparing(Locale::toLanguageTag)).toList();
    long entity = world.spawn(new Label(""));
    for (int i = 0; i < 60; i++) {
      Locale locale = locales.get(random.nextInt(locales.size()));
      LocalDateTime time = LocalDateTime.of(2020, 1, 1, 0, 0).plusHours(random.nextInt(8_000));
      for (String pattern : List.of("MMMM d yyyy HH:mm", "LLL yy", "EEEE, d MMMM", "a h:mm", "")) {
        String text =
            pattern.isEmpty()
                ? NumberFormat.getCurrencyInstance(locale).format(i)
                : DateTimeFormatter.ofPattern(pattern, locale).format(time);
        world.names().set(entity, text.replace('/', '-'));
        assertThat(export(Csv.Text.GUARDED)).as("%s", locale).contains(entity + ",\"'");
      }
    }
  }

  @Test
  void anotherWorldsQueryIsRefused(@TempDir Path folder) {
    try (World other = World.create()) {
      Query<LabelRef> query = other.query(LabelRef.class);
      assertRefused(WorldError.OTHER_WORLD, () -> Csv.write(world, query, folder.resolve("out")));
      assertThatThrownBy(() -> Csv.write(world, query, new StringWriter(), Csv.Text.EXACT))
          .hasMessageStartingWith(WorldError.OTHER_WORLD.label());
    }
  }

  @Test
  void aFailedExportUsesUpNoChanges(@TempDir Path folder) {
    world.spawn(new Label("first"));
    long last = world.spawn(new Label("last"), new Notes(List.of(), new Author(0)));
    world.setCodec(
        Notes.class,
        new Codec<>() {
          @Override
          public void write(Notes value, DataOutput out) throws IOException {
            throw new IOException("No room");
          }

          @Override
          public Notes read(DataInput in) {
            throw new AssertionError("Nothing is read");
          }
        });
    Query<?> added =
        world.query(QuerySpec.builder().optionalRead(Notes.class).added(Label.class).build());
    Path file = folder.resolve("out.csv");
    assertRefused(StateError.CODEC_FAILED, () -> Csv.write(world, added, file));
    world.remove(last, Notes.class);
    assertThat(Csv.write(world, added, file)).isEqualTo(2);
    assertThat(Csv.write(world, added, file)).isZero();
  }

  private String export(Csv.Text text) throws IOException {
    StringWriter out = new StringWriter();
    Csv.write(world, world.query(LabelRef.class), out, text);
    return out.toString();
  }
}
