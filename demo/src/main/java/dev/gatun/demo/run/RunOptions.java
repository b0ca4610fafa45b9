package dev.gatun.demo.run;

import dev.gatun.render.Transfer;
import dev.gatun.system.SimdMode;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that all scenes share. */
public final class RunOptions {
  /** The options that name a file to write. */
  public static final Set<String> OUTPUTS = Set.of("--out", "--save", "--report", "--trace");

  @Option(
      names = "--entities",
      paramLabel = "N",
      converter = OptionValues.Positive.class,
      description = "How many entities, such as 50000, 50k or 1M. The default suits the device.")
  @Nullable Integer entities;

  @Option(
      names = "--frames",
      paramLabel = "N",
      converter = OptionValues.Frames.class,
      description = "Stop after N frames of one fixed step each.")
  @Nullable Integer frames;

  @Option(
      names = "--threads",
      paramLabel = "N",
      converter = OptionValues.Threads.class,
      description = "Threads that run systems. Default: one for each processor.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed of all random numbers. Default: 1.")
  long seed = 1;

  @Option(
      names = "--simd",
      paramLabel = "auto|force|off",
      description =
          "\"auto\" takes the vector path once it is warm, \"force\" from the first tick.")
  SimdMode simd = SimdMode.AUTO;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      converter = OptionValues.Sizes.class,
      description = "Size of the window or picture. Default: 1280x720.")
  OptionValues.Size size = new OptionValues.Size(1280, 720);

  @Option(names = "--headless", description = "Write a picture even if there is a display.")
  boolean headless;

  @Option(names = "--no-render", description = "Only simulate. Needs no Vulkan.")
  boolean noRender;

  @Option(
      names = "--out",
      paramLabel = "FILE.png",
      description =
          "Where the last frame goes. Default without a window: SCENE.png."
              + " With a number, as in frames/%%04d.png, every frame is saved.")
  @Nullable Path out;

  @Option(
      names = "--transfer",
      paramLabel = "auto|import|copy",
      description = "Whether the GPU reads the world's memory in place, or gets copies.")
  Transfer transfer = Transfer.AUTO;

  @Option(names = "--device", paramLabel = "NAME", description = "Part of a Vulkan device's name.")
  String device = "";

  @Option(names = "--msaa", paramLabel = "N", description = "Most samples for each pixel.")
  @Nullable Integer samples;

  @Option(names = "--no-vsync", description = "Do not wait for the display's refresh.")
  boolean noVsync;

  @Option(names = "--stats", description = "Show the frame time and each system's time.")
  boolean stats;

  @Option(names = "--validate", description = "Run Vulkan's validation layer; fail on any message.")
  boolean validate;

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Save the world after the last frame.")
  @Nullable Path save;

  @Option(
      names = "--load",
      paramLabel = "FILE",
      description = "Go on from a save of this scene, with its entities and seed.")
  @Nullable Path load;

  @Option(
      names = "--accept-losses",
      description = "Let --load go on with a save that this version cannot take whole.")
  boolean acceptLosses;

  @Option(names = "--report", paramLabel = "FILE.json", description = "Write what was measured.")
  @Nullable Path report;

  @Option(
      names = "--trace",
      paramLabel = "FILE.json",
      description = "Write what ran on each thread, for Perfetto.")
  @Nullable Path trace;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;
}
