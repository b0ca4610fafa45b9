package dev.gatun.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.memory.bits.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the exported Java API and the C header to their records in the folder {@code api}. */
public class BaselineTest {
  private static final String RECORD_PROPERTY = "gatun.api.record";
  private static final Path HEADER = Modules.ROOT.resolve("addons/native/src/main/c/gatun.h");

  @Test
  void theJavaApiIsAsRecorded() throws Exception {
    check(JavaApi.ofLibraries(), "java.txt");
  }

  @Test
  void theCHeaderIsAsRecorded() throws IOException {
    check(CApi.of(Files.readString(HEADER)), "c.txt");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gatun_flush(         | gatun_apply(                      | true
          double delta);       | float delta);                     | true
          GATUN_INT8,          | GATUN_INT4, GATUN_INT8,           | true
          uint32_t kind;       | uint32_t kind; int more;          | true
          uint64_t seed;       | int more; uint64_t seed;          | true
          void *log_user;      | void *log_user; int more;         | false
          GATUN_ON_REMOVE }    | GATUN_ON_REMOVE, GATUN_ON_MORE }  | false
          uint32_t gatun_abi_  | void more(); uint32_t gatun_abi_  | false
          """)
  void tellsABreakInCFromAnAddition(String text, String replacement, boolean breaks)
      throws IOException {
    String header = Files.readString(HEADER);
    Api before = CApi.of(header);
    Api after = CApi.of(header.replace(text, replacement));
    assertThat(after.without(before)).isNotEmpty();
    assertThat(!before.without(after).isEmpty()).isEqualTo(breaks);
  }

  @Test
  void tellsABreakInJavaFromAnAddition() throws ReflectiveOperationException {
    Api first = apiOf(First.class);
    assertThat(first.without(apiOf(Grown.class))).isEmpty();
    assertThat(first.without(apiOf(Broken.class)))
        .hasSize(3)
        .anyMatch(fact -> fact.endsWith("int LIMIT = 1"))
        .anyMatch(fact -> fact.endsWith("int size()"))
        .anyMatch(fact -> fact.endsWith("must be given: [size()]"));
  }

  private static void check(Api now, String file) throws IOException {
    Path record = Path.of("api", file);
    Api recorded = Api.parse(Files.readString(record));
    assertThat(recorded.without(now))
        .as(
            "Lines of api/%s that no longer hold. Put them back, or give the upgrade step in CHANGELOG.md and take them out.",
            file)
        .isEmpty();
    if (Boolean.getBoolean(RECORD_PROPERTY)) {
      Files.writeString(record, now.text());
    } else {
      assertThat(now.without(recorded))
          .as(
              "Not in api/%s. To promise them for good, test with -D%s=true.",
              file, RECORD_PROPERTY)
          .isEmpty();
    }
  }

  /** Returns the type's API as that of {@link First}. */
  private static Api apiOf(Class<?> version) throws ReflectiveOperationException {
    Api api = new Api();
    JavaApi.describe(version, api);
    return Api.parse(api.text().replace(version.getSimpleName(), "First"));
  }

  public interface First {
    int LIMIT = 1;

    int size();

    @Internal
    default void hidden() {}
  }

  public interface Grown {
    int LIMIT = 1;

    int size();

    default void more() {}
  }

  public interface Broken {
    int LIMIT = 2;

    long size();

    void more();
  }
}
