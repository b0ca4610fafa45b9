package dev.gatun.bench.saving;

import dev.gatun.bench.motion.Body;
import dev.gatun.persist.SaveFile;
import dev.gatun.world.World;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Saves and loads a million bodies. Both writes wait for the disk; reads come from the page cache.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls start.
public class SaveBenchmark {
  @Param("1000000")
  public int entities;

  private World world;
  private Path save;
  private Path raw;
  private MemorySegment bytes;

  @Setup
  public void start() throws IOException {
    world = World.create();
    Body.spawnAll(world, entities);
    save = Files.createTempFile("gatun", ".gatun");
    raw = Files.createTempFile("gatun", ".raw");
    SaveFile.save(world, save);
    bytes = Arena.ofAuto().allocate(Files.size(save), 64);
    rawRead();
  }

  @TearDown
  public void stop() throws IOException {
    world.close();
    Files.delete(save);
    Files.delete(raw);
  }

  @Benchmark
  public void save() {
    SaveFile.save(world, save);
  }

  @Benchmark
  public void rawWrite() throws IOException {
    try (FileChannel channel =
        FileChannel.open(raw, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
      for (ByteBuffer buffer = bytes.asByteBuffer(); buffer.hasRemaining(); ) {
        channel.write(buffer);
      }
      channel.force(true);
    }
  }

  /** Replaces a world of the same size, whose memory it can use again. */
  @Benchmark
  public void load() {
    SaveFile.load(world, save);
  }

  @Benchmark
  public void rawRead() throws IOException {
    readInto(bytes);
  }

  @Benchmark
  public void loadIntoNewWorld() {
    try (World fresh = World.create()) {
      SaveFile.load(fresh, save);
    }
  }

  @Benchmark
  public void rawReadIntoNewMemory() throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      readInto(arena.allocate(bytes.byteSize(), 64));
    }
  }

  private void readInto(MemorySegment memory) throws IOException {
    try (FileChannel channel = FileChannel.open(save)) {
      ByteBuffer buffer = memory.asByteBuffer();
      for (int read = 0; read >= 0 && buffer.hasRemaining(); ) {
        read = channel.read(buffer);
      }
    }
  }
}
