package dev.gatun.hardening.soak;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * What the process holds after a full collection.
 *
 * @param heap the bytes of live objects
 * @param arenas the native bytes that Java code has allocated, as the JVM counts them
 * @param threads all threads, the driver's included where the system lists them
 * @param classes loaded classes, among which are the generated loops
 * @param vulkan the wrappers of Vulkan handles. Validation reports a handle that outlives its own.
 * @param resident the bytes in RAM, or 0 where the system does not tell
 */
record Gauges(long heap, long arenas, long threads, long classes, long vulkan, long resident) {
  static final String TITLES =
      "%10s %10s %8s %8s %7s %12s"
          .formatted("heap KiB", "native KiB", "threads", "classes", "Vulkan", "resident KiB");

  private static final Path STATUS = Path.of("/proc/self/status");
  private static final String WRAPPERS =
      "Instance|Device|Gpu(Buffer|Image)|ImportedBuffer|DescriptorSet|Pipeline(Layout)?|Sampler|Recorder";

  /** Needs {@code -XX:NativeMemoryTracking=summary}. */
  static Gauges read() throws JMException, IOException {
    var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    if (jvm.getVMOption("NativeMemoryTracking").getValue().equals("off")) {
      throw new IllegalStateException("Run with -XX:NativeMemoryTracking=summary.");
    }
    String histogram = diagnose("gcClassHistogram");
    String tracked = diagnose("vmNativeMemory", "summary", "scale=b");
    String status = Files.exists(STATUS) ? Files.readString(STATUS) : "";
    return new Gauges(
        sum(histogram, "Total +\\d+ +(\\d+)"),
        sum(tracked, "Other \\(reserved=(\\d+)"),
        Math.max(
            sum(status, "Threads:\\s+(\\d+)"),
            ManagementFactory.getThreadMXBean().getThreadCount()),
        ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
        sum(histogram, "(\\d+) +\\d+ +dev\\.gatun\\.render\\.vk\\.(?:" + WRAPPERS + ")\\s"),
        sum(status, "VmRSS:\\s+(\\d+)") << 10);
  }

  /**
   * Throws if something has grown by more than caches, pools and the compiler's threads explain.
   */
  void checkFlatSince(Gauges earlier) {
    check("The heap", earlier.heap, heap, 1 << 20);
    check("Native memory", earlier.arenas, arenas, 512 << 10);
    check(
        "The number of threads",
        earlier.threads,
        threads,
        4 + Runtime.getRuntime().availableProcessors());
    check("The number of classes", earlier.classes, classes, 200);
    check("The number of Vulkan objects", earlier.vulkan, vulkan, earlier.vulkan / 5);
  }

  @Override
  public String toString() {
    return "%10d %10d %8d %8d %7d %12d"
        .formatted(heap >> 10, arenas >> 10, threads, classes, vulkan, resident >> 10);
  }

  private static void check(String what, long before, long now, long slack) {
    if (now > before + slack) {
      throw new AssertionError("%s grew from %s to %s.".formatted(what, before, now));
    }
  }

  private static long sum(String text, String pattern) {
    long sum = 0;
    for (Matcher found = Pattern.compile(pattern).matcher(text); found.find(); ) {
      sum += Long.parseLong(found.group(1));
    }
    return sum;
  }

  private static String diagnose(String command, String... options) throws JMException {
    return (String)
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                command,
                new Object[] {options},
                new String[] {String[].class.getName()});
  }
}
