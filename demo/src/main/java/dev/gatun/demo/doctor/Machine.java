package dev.gatun.demo.doctor;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a bug report needs to know of the system and the JVM. */
final class Machine {
  private Machine() {}

  static List<String> describe() {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return List.of(
        "System:  %s, %s cores, %s MiB"
            .formatted(
                properties("os.name", "os.version", "os.arch"),
                Runtime.getRuntime().availableProcessors(),
                system.getTotalMemorySize() >> 20),
        "JDK:     " + properties("java.runtime.version", "java.vendor", "java.vm.name"),
        "Vectors: " + vectorWidth());
  }

  private static String properties(String... names) {
    return Stream.of(names).map(System::getProperty).collect(Collectors.joining(" "));
  }

  /** By reflection, since the demo also runs without the module. */
  private static String vectorWidth() {
    try {
      Class<?> shapes = Class.forName("jdk.incubator.vector.VectorShape");
      Object shape = shapes.getMethod("preferredShape").invoke(null);
      return shapes.getMethod("vectorBitSize").invoke(shape) + " bits";
    } catch (ReflectiveOperationException absent) {
      return "none. For SIMD, start Java with --add-modules jdk.incubator.vector.";
    }
  }
}
