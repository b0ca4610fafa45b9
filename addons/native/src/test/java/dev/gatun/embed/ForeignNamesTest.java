package dev.gatun.embed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.embed.c.CHeader;
import dev.gatun.embed.lua.LuaHost;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.schedule.Schedule;
import dev.gatun.world.World;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Names that are fine in Java, and are reserved in C or lie outside ASCII. */
class ForeignNamesTest {
  private static final Layout INNER =
      Layout.builder().add("signed", FieldType.INT).add("höhe", FieldType.INT).build();

  private static final Layout FIELDS =
      Layout.builder()
          .add("auto", FieldType.INT)
          .add("auto_", FieldType.INT)
          .add("größe", FieldType.INT)
          .add("grüße", FieldType.INT)
          .add("速度", FieldType.INT)
          .add("गति", FieldType.INT)
          .add("𠮷", FieldType.INT)
          .add("a$€", FieldType.INT)
          .nestedArray("union", INNER, 2)
          .enumeration("état", List.of("ÉTEINT", "ALLUMÉ"))
          .build();

  /** Each field's name in C and Lua, in order. */
  private static final List<String> MEMBERS =
      List.of(
          "auto__",
          "auto_",
          "größe",
          "grüße",
          "速度",
          "गति",
          "𠮷",
          "a__",
          "union_[0].signed_",
          "union_[0].höhe",
          "union_[1].signed_",
          "union_[1].höhe");

  @AutoClose private final World world = World.create();
  @AutoClose private final Schedule schedule = Schedule.builder(world).threads(1).build();
  @AutoClose private final LuaHost lua = LuaHost.open(world, schedule);

  @Component
  record Gun(int auto) {}

  @ParameterizedTest
  @EnumSource(names = {"SPLIT", "PACKED"})
  void aFieldHasOneNameInEveryLuaCall(Storage storage) {
    var type = ComponentType.builder("spiel.Maß", FIELDS).storage(storage).build();
    long entity = world.spawn(type);
    lua.run("world = require('gatun').world() T = world:component('Maß') e = " + entity);
    for (String member : MEMBERS) {
      lua.run(
          """
          local copy = T.get(e)
          copy.F = 1
          T.set(e, copy)
          T.get_mut(e).F = T.get_mut(e).F + 10
          world:query({ write = T }):run(function(chunks)
            for _, rows in chunks do
              rows[0].F = rows[0].F + 100
              local whole = T(rows[0])
              whole.F = whole.F + 1000
              rows[0] = whole
            end
          end)
          """
              .replace(".F", "." + member));
      String field = FIELDS.fields().get(MEMBERS.indexOf(member)).name();
      assertThat(world.getStruct(entity, type).getLong(field)).as(field).isEqualTo(1111);
    }
  }

  @Test
  void tablesAndStructsFromLuaTakeThoseNames() {
    lua.run(
        """
        local world = require('gatun').world()
        local Gun, Maß = world:component('Gun'), world:struct('Maß', 'int größe, गति, 𠮷;')
        world:spawn('hero', Gun { auto_ = 7 }, Maß { größe = 1, गति = 2, 𠮷 = 3 })
        """);
    long hero = world.names().get("hero");
    assertThat(world.get(hero, Gun.class)).isEqualTo(new Gun(7));
    assertThat(world.getStruct(hero, world.componentType("Maß")).getLong("गति")).isEqualTo(2);
  }

  @Test
  void aNewComponentOfTheRendererLeavesItsShortNameToTheProgram() {
    var rival = ComponentType.builder("dev.gatun.render.component.Gun", INNER).build();
    world.register(rival);
    world.register(ComponentType.builder("dev.gatun.render.component.Lone", INNER).build());
    lua.run(
        """
        local world = require('gatun').world()
        world:spawn('hero', world:component('Gun') { auto_ = 7 }, world:component('Lone') {})
        """);
    assertThat(world.get(world.names().get("hero"), Gun.class)).isEqualTo(new Gun(7));
    assertThat(CHeader.of("game", List.of(rival, ComponentType.of(Gun.class))))
        .contains("} Gun;", "} dev_gatun_render_component_Gun;");
  }

  @Test
  void aHeaderKeepsThemAndCompilesInAnyLocale(@TempDir Path folder) throws Exception {
    var type = ComponentType.builder("spiel.Maß", FIELDS).build();
    String header = CHeader.of("città", List.of(type));
    Locale usual = Locale.getDefault();
    try {
      for (String tag : List.of("ar-EG", "tr-TR")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertThat(CHeader.of("città", List.of(type))).isEqualTo(header);
      }
    } finally {
      Locale.setDefault(usual);
    }
    StringBuilder source = new StringBuilder(header);
    for (int i = 0; i < MEMBERS.size(); i++) {
      source.append(
          "typedef char at_%s[offsetof(Maß, %s) == %s ? 1 : -1];\n"
              .formatted(i, MEMBERS.get(i), FIELDS.fields().get(i).offset()));
    }
    source.append("typedef char lit[Maß_état_ALLUMÉ == 1 ? 1 : -1];\n");
    Path file = Files.writeString(folder.resolve("names.c"), source);
    for (String compiler :
        List.of("cc -std=c99", "cc -std=c11 -pedantic", "c++ -x c++ -pedantic")) {
      String command = "%s -Wall -fsyntax-only -I%s %s".formatted(compiler, CCompiler.MAIN, file);
      assertThat(CCompiler.run(command.split(" ", -1))).isEmpty();
    }
  }
}
