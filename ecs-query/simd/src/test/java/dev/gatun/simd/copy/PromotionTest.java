package dev.gatun.simd.copy;

import static java.lang.classfile.ClassFile.ACC_STATIC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.run.Jit;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.management.JMException;
import org.junit.jupiter.api.Test;

class PromotionTest {
  private static final String NAME = PromotionTest.class.getName() + "$$Loop";
  private static final int TOO_LONG_TO_INLINE = 400;
  private static final int MAX_ROUNDS = 100;

  @Test
  void discardsTheCodeOfC1AndKeepsThatOfC2() throws Throwable {
    Jit.assertBlocking();
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    Class<?> type = lookup.defineClass(loop());
    MethodHandle run = lookup.findStatic(type, "run", MethodType.methodType(void.class, int.class));
    Promotion promotion = new Promotion(lookup, type);

    for (int round = 0; round < 2; round++) {
      List<String> quick = compile(run, "[123]", 50);
      promotion.discardC1();
      assertThat(inUse("[123]")).doesNotContainAnyElementsOf(quick);
    }

    List<String> optimized = compile(run, "4", 5000);
    promotion.discardC1();
    assertThat(inUse("4")).isEqualTo(optimized);
  }

  private static byte[] loop() {
    ClassDesc self = ClassDesc.of(NAME);
    return ClassFile.of()
        .build(
            self,
            type -> {
              Promotion.declare(type, self);
              type.withMethodBody(
                  "run",
                  MethodTypeDesc.ofDescriptor("(I)V"),
                  ACC_STATIC,
                  code -> {
                    Promotion.depend(code, self, 0);
                    for (int i = 0; i < TOO_LONG_TO_INLINE; i++) {
                      code.nop();
                    }
                    code.return_();
                  });
            });
  }

  private static List<String> compile(MethodHandle run, String tiers, int calls) throws Throwable {
    for (int round = 0; round < MAX_ROUNDS && inUse(tiers).isEmpty(); round++) {
      for (int i = 0; i < calls; i++) {
        run.invokeExact(i);
      }
    }
    assertThat(inUse(tiers)).as("code of tier %s", tiers).isNotEmpty();
    return inUse(tiers);
  }

  private static List<String> inUse(String tiers) throws JMException {
    return Pattern.compile("\\d+ " + tiers + " 0 " + Pattern.quote(NAME + ".run("))
        .matcher(Jit.codeList())
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
