package dev.gatun.simd.bytecode;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.constant.ClassDesc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.Extension;

class ClassIndexTest {
  interface Tool {
    int use();
  }

  abstract static class Blade implements Tool {}

  @Test
  void findsSubtypesAndLambdasInAFolder() {
    Tool lambda = () -> 1;
    ClassIndex index = ClassIndex.around(Tool.class).orElseThrow();

    assertThat(index.directSubtypes(Tool.class)).containsExactly(nameOf(Blade.class));
    assertThat(index.lambdaHosts(Tool.class))
        .containsExactly(nameOf(lambda.getClass().getNestHost()));
    assertThat(index.directSubtypes(Blade.class)).isEmpty();
  }

  @Test
  void readsAJar() {
    assertThat(ClassIndex.around(Extension.class).orElseThrow().directSubtypes(Extension.class))
        .contains(nameOf(BeforeEachCallback.class));
  }

  @Test
  void hasNoneForAClassFromNoFile() {
    assertThat(ClassIndex.around(Runnable.class)).isEmpty();
  }

  private static ClassDesc nameOf(Class<?> type) {
    return ClassDesc.of(type.getName());
  }
}
