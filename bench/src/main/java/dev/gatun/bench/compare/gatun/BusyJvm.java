package dev.gatun.bench.compare.gatun;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.gatun.system.SimdMode;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Consumer;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Fills the JIT's type profiles as a large program would. */
public final class BusyJvm {
  private static final int OTHER_SYSTEMS = 50;
  private static final int BYTES = 1024;
  private static final int ROUNDS = 5_000;
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;

  private BusyJvm() {}

  /** Runs every kind of segment and 50 systems hot. */
  public static void make() {
    try {
      useEveryKindOfSegment();
      for (int i = 0; i < OTHER_SYSTEMS / HotLoops.SYSTEMS; i++) {
        // Not AUTO, whose warm-up would go on in the background of the measurement.
        newHotLoops().accept(i % 2 == 0 ? SimdMode.OFF : SimdMode.FORCE);
      }
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void useEveryKindOfSegment() throws IOException {
    Path file = Files.createTempFile("mapped", null);
    try (Arena confined = Arena.ofConfined();
        Arena shared = Arena.ofShared();
        FileChannel channel =
            FileChannel.open(
                file,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
      List<MemorySegment> segments =
          List.of(
              confined.allocate(BYTES, 8),
              shared.allocate(BYTES, 8),
              Arena.ofAuto().allocate(BYTES, 8),
              Arena.global().allocate(BYTES, 8),
              MemorySegment.ofArray(new float[BYTES / Float.BYTES]),
              MemorySegment.ofArray(new long[BYTES / Long.BYTES]),
              MemorySegment.ofBuffer(ByteBuffer.allocateDirect(BYTES)),
              channel.map(FileChannel.MapMode.READ_WRITE, 0, BYTES, confined));
      for (int round = 0; round < ROUNDS; round++) {
        segments.forEach(BusyJvm::stir);
      }
    }
  }

  private static void stir(MemorySegment segment) {
    for (long at = 0; at < BYTES; at += SPECIES.vectorByteSize()) {
      segment.set(JAVA_LONG_UNALIGNED, at, segment.get(JAVA_LONG_UNALIGNED, at) >> 1);
      segment.set(JAVA_FLOAT_UNALIGNED, at, segment.get(JAVA_FLOAT, at) + 1);
      FloatVector.fromMemorySegment(SPECIES, segment, at, ByteOrder.nativeOrder())
          .add(1)
          .intoMemorySegment(segment, at, ByteOrder.nativeOrder());
    }
  }

  /** To the JIT and to Gatun, a class that is loaded again is another class. */
  @SuppressWarnings("unchecked")
  private static Consumer<SimdMode> newHotLoops() throws ReflectiveOperationException {
    return (Consumer<SimdMode>)
        new HotLoopsLoader().loadClass(HotLoops.class.getName()).getConstructor().newInstance();
  }

  private static final class HotLoopsLoader extends ClassLoader {
    HotLoopsLoader() {
      super(HotLoops.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith(HotLoops.class.getName())) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] code = requireNonNull(in).readAllBytes();
        return defineClass(name, code, 0, code.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }
}
