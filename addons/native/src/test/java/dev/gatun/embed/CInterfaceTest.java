package dev.gatun.embed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.embed.c.NativeWorld;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.NativeCalls;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.schedule.Schedule;
import dev.gatun.world.World;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class CInterfaceTest {
  private static final Path HEADER = CCompiler.MAIN.resolve("gatun.h");
  private static final MethodHandle POINTER_TO_POINTER =
      NativeCalls.downcall(long.class, long.class);

  @TestFactory
  Stream<DynamicTest> testsInC() throws Exception {
    List<String> names = new ArrayList<>();
    for (Path source : CCompiler.sources(CCompiler.TESTS)) {
      names.addAll(CCompiler.matches(source, "const char \\*(test_\\w+)\\("));
    }
    assertThat(names).isNotEmpty();
    return names.stream().map(name -> DynamicTest.dynamicTest(name, () -> runInC(name)));
  }

  @Test
  void everyFunctionIsExportedAndRefusesNullArguments() throws Exception {
    List<String> prototypes =
        CCompiler.matches(HEADER, "(?m)^gatun_status (gatun_(?!start|fail)\\w+\\([^)]*)\\);");
    assertThat(prototypes).hasSizeGreaterThan(40);
    for (String prototype : prototypes) {
      String name = prototype.substring(0, prototype.indexOf('('));
      Class<?>[] types =
          Stream.of(prototype.split(","))
              .map(each -> each.contains("double") ? double.class : long.class)
              .toArray(Class<?>[]::new);
      Object[] zeros =
          Stream.of(types).map(type -> type == double.class ? (Object) 0.0 : (Object) 0L).toArray();
      long status =
          NativeCalls.call(
              NativeCalls.downcall(int.class, types),
              CCompiler.library().findOrThrow(name).address(),
              zeros);
      assertThat(status).as(name).isEqualTo(EmbedError.NULL_ARGUMENT.number());
    }
  }

  @Test
  void theLuaModuleAgreesWithTheHeader() throws Exception {
    Path lua = Path.of("src/main/lua/gatun/header.lua");
    String header = Files.readString(HEADER).replaceAll("(?s)/\\*.*?\\*/|\\s", "");
    List<String> declarations =
        CCompiler.matches(lua, "(?m)^((?:typedef|gatun_status) .*(?:\n  .*)*)");
    assertThat(declarations)
        .hasSizeGreaterThan(40)
        .allMatch(declaration -> header.contains(declaration.replaceAll("\\s", "")));

    Path source = Path.of("target/constants.c");
    List<String> constants = CCompiler.matches(lua, "([A-Z_0-9]+ = \\d+)");
    Stream<String> checks =
        constants.stream()
            .map(constant -> "_Static_assert(GATUN_" + constant.replace("=", "==") + ", \"\");\n");
    Files.writeString(source, "#include <gatun.h>\n" + checks.collect(Collectors.joining()));
    assertThat(constants).isNotEmpty();
    assertThat(CCompiler.run("cc", "-fsyntax-only", "-I" + CCompiler.MAIN, source.toString()))
        .isEmpty();
  }

  private static void runInC(String name) throws Exception {
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world).threads(4).inlineBelow(java.time.Duration.ZERO).build();
        NativeWorld shared = NativeWorld.of(world, schedule)) {
      long failure =
          NativeCalls.call(
              POINTER_TO_POINTER,
              CCompiler.library().findOrThrow(name).address(),
              shared.handle().address());
      assertThat(failure == 0 ? null : Pointers.text(failure, "failure")).isNull();
    }
  }
}
