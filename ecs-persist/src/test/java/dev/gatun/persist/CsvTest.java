package dev.gatun.persist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.persist.Samples.Author;
import dev.gatun.persist.Samples.Frozen;
import dev.gatun.persist.Samples.Label;
import dev.gatun.persist.Samples.Mixed;
import dev.gatun.persist.Samples.Notes;
import dev.gatun.query.QuerySpec;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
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
  @ValueSource(strings = {"May", "Wahrheit", "Zoë Smith", "東京"})
  void otherTextIsLeftAlone(String text) throws IOException {
    world.spawn(new Label(text));
    assertThat(export(Csv.Text.GUARDED)).endsWith(",\"" + text + "\"\r\n");
  }

  private String export(Csv.Text text) throws IOException {
    StringWriter out = new StringWriter();
    Csv.write(world, world.query(LabelRef.class), out, text);
    return out.toString();
  }
}
