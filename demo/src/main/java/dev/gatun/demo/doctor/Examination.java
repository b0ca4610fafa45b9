package dev.gatun.demo.doctor;

import dev.gatun.error.GatunException;
import dev.gatun.render.DeviceInfo;
import dev.gatun.render.Renderer;
import dev.gatun.render.Transfer;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.error.RenderError;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The part of the doctor that calls the driver: one device in one transfer mode. */
final class Examination {
  /** Not 1, which is also the status of a JVM that crashed or could not start. */
  static final int FOUND_FAULTS = 10;

  private static final String USABLE = "usable.txt";
  private static final int TIMED_FRAMES = 5;

  private final String device;
  private final Transfer mode;
  private final boolean validate;
  private final PrintWriter out;

  Examination(String device, Transfer mode, boolean validate, PrintWriter out) {
    this.device = device;
    this.mode = mode;
    this.validate = validate;
    this.out = out;
  }

  /**
   * Takes the folder for its files. With no more, it lists the devices. Otherwise it takes a
   * device, a mode, a prefix for pictures, and whether to validate.
   */
  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(System.out, true, System.out.charset());
    Path folder = Path.of(args[0]);
    boolean passed = true;
    try {
      if (args.length == 1) {
        listDevices(folder, out);
      } else {
        passed =
            new Examination(args[1], Transfer.valueOf(args[2]), Boolean.parseBoolean(args[4]), out)
                .run(KnownPictures.ALL, folder.resolve(args[3]));
      }
    } catch (IOException | RuntimeException | LinkageError fault) {
      report(fault, out);
      passed = false;
    }
    System.exit(passed ? 0 : FOUND_FAULTS);
  }

  private static void listDevices(Path folder, PrintWriter out) throws IOException {
    out.println("Devices:");
    List<String> usable = new ArrayList<>();
    for (DeviceInfo each : DeviceInfo.all()) {
      out.printf("  %s: %s; %s%n", each.name(), each.kind(), each.driver());
      if (!each.lacks().isEmpty()) {
        out.println("    Not usable. It lacks " + String.join("; ", each.lacks()) + ".");
      } else if (usable.contains(each.name())) {
        out.println("    Not checked, since its name selects the one above.");
      } else {
        usable.add(each.name());
      }
    }
    Files.write(folder.resolve(USABLE), usable);
  }

  /** Returns the names that a listing left in {@code folder}. */
  static List<String> takeUsable(Path folder) throws IOException {
    List<String> names = Files.readAllLines(folder.resolve(USABLE));
    Files.delete(folder.resolve(USABLE));
    return names;
  }

  /**
   * Says what {@code AUTO} chooses, or else checks the pictures. Wrong ones are saved under names
   * that begin as {@code prefix} does.
   */
  boolean run(List<KnownPicture> pictures, Path prefix) {
    out.println("  Transfer mode " + nameOf(mode));
    try (World world = World.create();
        Renderer renderer = open(world)) {
      if (mode == Transfer.AUTO) {
        // A driver may pass the trial and refuse a slab.
        pictures.getLast().scene().accept(world, renderer);
        renderer.render();
        out.printf("    Chooses %s. %s%n", nameOf(renderer.transfer()), renderer.transferReason());
        return true;
      }
    } catch (GatunException e) {
      if (!isRefusal(e)) {
        throw e;
      }
      out.println("    Not available, which is no fault. " + e.getMessage());
      return true;
    }
    boolean passed = true;
    for (KnownPicture picture : pictures) {
      out.printf("    %-12s ", picture.name());
      out.flush(); // A crash should show which picture it was.
      try {
        passed &=
            check(picture, Path.of(prefix + "-" + nameOf(mode) + "-" + picture.name() + ".png"));
      } catch (RuntimeException fault) {
        if (isRefusal(fault)) {
          out.println("not available. " + fault.getMessage());
        } else {
          report(fault, out);
          passed = false;
        }
      }
    }
    return passed;
  }

  private static boolean isRefusal(RuntimeException fault) {
    return fault instanceof GatunException e && e.code().equals(RenderError.IMPORT_REFUSED);
  }

  private Renderer open(World world) {
    return KnownPicture.open(
        Renderer.builder(world).device(device).transfer(mode).validate(validate));
  }

  private boolean check(KnownPicture known, Path ifWrong) {
    try (World world = World.create();
        Renderer renderer = open(world)) {
      long start = System.nanoTime();
      known.scene().accept(world, renderer);
      renderer.render();
      Picture picture = renderer.screenshot();
      double firstMillis = (System.nanoTime() - start) / 1e6;
      double frameMillis = medianMillis(renderer);

      List<String> faults = new ArrayList<>(known.faults(picture));
      if (!faults.isEmpty()) {
        picture.write(ifWrong);
        faults.add("see " + ifWrong.getFileName());
      }
      if (renderer.validationMessages() > 0) {
        faults.add("Vulkan's validation gave " + renderer.validationMessages() + " messages");
      }
      out.printf(
          Locale.ROOT,
          "%-6s %7.2f ms a frame, %5.0f ms to the first%n",
          faults.isEmpty() ? "ok" : "FAILED",
          frameMillis,
          firstMillis);
      faults.forEach(fault -> out.println("      " + fault));
      return faults.isEmpty();
    }
  }

  private static double medianMillis(Renderer renderer) {
    long[] nanos = new long[TIMED_FRAMES];
    for (int i = 0; i < nanos.length; i++) {
      long start = System.nanoTime();
      renderer.render();
      renderer.finish();
      nanos[i] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    return nanos[nanos.length / 2] / 1e6;
  }

  private static void report(Throwable fault, PrintWriter out) {
    out.print("  FAILED: ");
    if (fault instanceof GatunException) {
      out.println(fault.getMessage());
    } else {
      fault.printStackTrace(out);
      out.flush();
    }
  }

  private static String nameOf(Transfer mode) {
    return mode.name().toLowerCase(Locale.ROOT);
  }
}
