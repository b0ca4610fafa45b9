package dev.gatun.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.ComponentType;
import dev.gatun.embed.c.CHeader;
import dev.gatun.embed.internal.ctext.FieldParser;
import dev.gatun.embed.internal.ctext.StructWriter;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.registry.Registry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldTextTest {
  private static final List<String> TYPES =
      List.of(
          "char",
          "signed char",
          "unsigned char",
          "short",
          "unsigned short int",
          "int",
          "unsigned",
          "long",
          "long unsigned int",
          "long long",
          "float",
          "double",
          "bool",
          "_Bool",
          "int8_t",
          "uint16_t",
          "int32_t",
          "uint64_t",
          "size_t",
          "intptr_t",
          "int_least16_t",
          "gatun_entity");

  /**
   * The compiler checks each size and offset, for the parser's input and for what is written back.
   */
  @Property(seed = "7", tries = 8)
  void sizesAndOffsetsAreTheCompilers(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    Map<String, Layout> structs = new LinkedHashMap<>();
    StringBuilder source = new StringBuilder("#include <gatun.h>\n");
    for (int i = 0; i < 40; i++) {
      String members = randomMembers(random, structs);
      Layout layout = FieldParser.parse("S" + i, members, structs::get);
      structs.put("S" + i, layout);
      source.append(checked("S" + i, members, layout));
      source.append(checked("W" + i, String.join("\n", StructWriter.members(layout)), layout));
    }
    assertThat(compile("c11", source.toString())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "float x, y, z",
        "\uFEFFfloat x,y,z;\r\n",
        "float\tx; // first\rfloat y; /* second\n */ const float\u00a0z;;",
        "{ float x, y, z; }",
        "struct Vec { float x, y, z; };",
        "typedef struct { float x, y, z; } Vec;"
      })
  void takesWhatPeopleWrite(String text) {
    assertThat(parse(text))
        .isEqualTo(parse("float x; float y; float z;"))
        .hasToString("{float x, float y, float z}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float x, y z;             | line 1, column 12: expected ";" and found "z"
          int a;\\r\\n  flot b;       | line 2, column 3: "flot" is no known type
          float x, float y;         | column 10: expected a member's name
          float[3] x;               | column 6: expected a member's name
          int a, a;                 | column 8: "a" is a member already
          char *name;               | column 6: a pointer
          int a : 3;                | Bit fields
          int a = 3;                | no initial values
          long double a;            | column 1: these words
          short long a;             | column 1: these words
          int a[N];                 | column 7: "N" is no usable length
          int a[0];                 | no usable length
          int a[999][999];          | column 12: "999" is no usable length
          double a[60000];          | column 8: Field a ends at byte
          int a[2 * 3];             | column 9: expected "]"
          int a; /* open            | column 8: this comment never ends
          struct { int a;           | expected "}" and found the end
          int a; }                  | after the last member
          """)
  void aSlipGetsItsLineAndColumn(String text, String expected) {
    assertThatThrownBy(() -> parse(text.replace("\\r\\n", "\r\n")))
        .hasMessageStartingWith("E905")
        .hasMessageContaining(expected);
  }

  @Test
  void aStructWrittenInPlaceIsAMember() {
    assertThat(parse("struct { float x, y; } at;")).hasToString("{float at.x, float at.y}");
    Layout layout = parse("struct End { char a; struct { double d; } in; } ends[2]; int class;");
    assertThat(layout.byteSize()).isEqualTo(40);
    assertThat(parse(StructWriter.declaration(layout))).isEqualTo(layout);
  }

  @Test
  void textPastTheLimitIsRefused() {
    assertThatThrownBy(() -> parse("struct {".repeat(100_000))).hasMessageContaining("nested past");
    assertThat(parse(" ".repeat(FieldParser.MAX_LENGTH))).isEqualTo(Layout.EMPTY);
    assertThatThrownBy(() -> parse(" ".repeat(FieldParser.MAX_LENGTH + 1)))
        .hasMessageStartingWith("E105");
  }

  @Test
  void aGeneratedHeaderCompilesWhateverTheNames() throws Exception {
    List<Field> odd =
        List.of(
            new Field("a; */ int b", FieldType.INT, 1, 20, List.of()),
            new Field("a.b", FieldType.BYTE, 1, 3, List.of()),
            new Field("a_b", FieldType.SHORT, 1, 8, List.of()));
    List<ComponentType<?>> types = new ArrayList<>(Registry.discover().components());
    types.add(ComponentType.builder("x\"\n#error ??/", Layout.of(32, 32, odd)).build());
    types.add(
        ComponentType.builder("other.Heat", Layout.builder().add("class", FieldType.INT).build())
            .build());
    String header = CHeader.of("my game", types);

    assertThat(header)
        .contains(
            "struct { int8_t depth; float x; } corners[2];",
            "bool signed_;",
            "enum { Awkward_side_LEFT, Awkward_side_RIGHT };");
    assertThat(compile("c99", header)).isEmpty();
    assertThat(
            compile(
                "c++11",
                header + "static_assert(offsetof(x___error____, a_____int_b) == 20, \"\");"))
        .isEmpty();
  }

  private static Layout parse(String text) {
    return FieldParser.parse("Test", text, _ -> null);
  }

  private static String randomMembers(Random random, Map<String, Layout> earlier) {
    List<String> small =
        earlier.keySet().stream().filter(name -> earlier.get(name).fields().size() < 12).toList();
    StringBuilder members = new StringBuilder();
    for (int i = random.nextInt(5); i >= 0; i--) {
      List<String> types = small.isEmpty() || random.nextInt(4) > 0 ? TYPES : small;
      members.append(types.get(random.nextInt(types.size())));
      for (int name = random.nextInt(3); name >= 0; name--) {
        String length = random.nextInt(3) == 0 ? "[" + (1 + random.nextInt(3)) + "]" : "";
        members.append(
            " m%s_%s%s%s".formatted(i, name, length, name > 0 ? "," : "; // a comment\n"));
      }
    }
    return members.toString();
  }

  private static String checked(String name, String members, Layout layout) {
    StringBuilder source =
        new StringBuilder("typedef struct { %s } %s;\n".formatted(members, name));
    source.append(
        "_Static_assert(sizeof(%s) == %s && _Alignof(%s) == %s, \"\");\n"
            .formatted(name, layout.byteSize(), name, layout.alignment()));
    for (Field field : layout.fields()) {
      source.append(
          "_Static_assert(offsetof(%s, %s) == %s && sizeof(((%s *)0)->%s) == %s, \"\");\n"
              .formatted(name, field.name(), field.offset(), name, field.name(), field.byteSize()));
    }
    return source.toString();
  }

  private static String compile(String standard, String source) throws Exception {
    Path file = Files.writeString(Path.of("target/fields.h"), source);
    String language = standard.contains("++") ? "c++" : "c";
    return CCompiler.run(
        "cc",
        "-x",
        language,
        "-std=" + standard,
        "-pedantic",
        "-Wall",
        "-fsyntax-only",
        "-I" + CCompiler.MAIN,
        file.toString());
  }
}
