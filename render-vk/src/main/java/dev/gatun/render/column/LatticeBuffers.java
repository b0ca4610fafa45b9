package dev.gatun.render.column;

import dev.gatun.error.GatunException;
import dev.gatun.memory.LatticeMemory;
import dev.gatun.memory.Slab;
import dev.gatun.render.column.SlabBuffers.Path;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.ImportedBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.PipelineLayout;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The parts of lattices that the last frame drew. A lattice's slab may be far larger than those, so
 * only they are mirrored. A slab is imported whole, as drivers may refuse imports that overlap.
 */
final class LatticeBuffers implements Owned {
  /** What every device can allocate at once. */
  private static final long MAX_BYTES = 1 << 30;

  /** Small enough that several threads can share a copy. */
  private static final long COPY_BYTES = 128 << 10;

  private record Range(Slab slab, long offset, long bytes) {}

  private static final class Part {
    final Slab slab;
    final SlabBuffer buffer;
    long version = -1;
    long round;

    Part(Slab slab, SlabBuffer buffer) {
      this.slab = slab;
      this.buffer = buffer;
    }
  }

  private final Device device;
  private final PipelineLayout layout;
  private final CopyQueue copies;
  private final boolean imports;
  private final Path copyPath;
  private final boolean mustImport;
  private final Map<Range, Part> parts = new HashMap<>();

  /** Each slab that has been drawn from, with its import unless it is copied. */
  private final IdentityHashMap<Slab, Optional<ImportedBuffer>> slabs = new IdentityHashMap<>();

  private long round;
  private @Nullable GatunException refusal;

  LatticeBuffers(
      Device device,
      PipelineLayout layout,
      CopyQueue copies,
      Path path,
      Path copyPath,
      boolean mustImport) {
    this.device = device;
    this.layout = layout;
    this.copies = copies;
    this.imports = path == Path.IMPORT;
    this.copyPath = copyPath;
    this.mustImport = mustImport;
  }

  /** Returns the size of the largest part. */
  long mostBytes() {
    return Math.min(MAX_BYTES, device.adapter().limits().storageBytes());
  }

  /** Returns the buffer of a range of a lattice's slab, and queues a copy if it is out of date. */
  SlabBuffer of(LatticeMemory memory, long offset, long bytes) {
    Part part = parts.computeIfAbsent(new Range(memory.slab(), offset, bytes), this::create);
    part.round = round;
    if (!part.buffer.imported() && part.version != memory.version()) {
      part.version = memory.version();
      for (long at = 0; at < bytes; at += COPY_BYTES) {
        copies.add(part.buffer, at, Math.min(COPY_BYTES, bytes - at));
      }
    }
    return part.buffer;
  }

  private Part create(Range range) {
    String name = "the lattice in slab " + range.slab.id();
    Optional<ImportedBuffer> whole =
        slabs.computeIfAbsent(range.slab, slab -> tryImport(name, slab));
    return new Part(
        range.slab,
        whole.isPresent()
            ? new SlabBuffer(layout, name, whole.get(), range.offset, range.bytes)
            : new SlabBuffer(
                device,
                layout,
                name,
                range.slab.memory().asSlice(range.offset, range.bytes),
                copyPath));
  }

  /** A refusal may be for this slab's size alone, so the next one is tried again. */
  private Optional<ImportedBuffer> tryImport(String name, Slab slab) {
    try {
      return imports
          ? Optional.of(new ImportedBuffer(device, name, slab.memory()))
          : Optional.empty();
    } catch (GatunException e) {
      if (mustImport || !e.code().equals(RenderError.IMPORT_REFUSED)) {
        throw e;
      }
      refusal = e;
      return Optional.empty();
    }
  }

  /** Returns the last refusal that led to a copy. */
  @Nullable GatunException refusal() {
    return refusal;
  }

  /** Drops the parts that nobody has asked for since the last call. The GPU must have finished. */
  void endRound() {
    if (!parts.isEmpty()) {
      drop(part -> part.round != round);
      round++;
    }
  }

  boolean holds(Slab slab) {
    return slabs.containsKey(slab);
  }

  /** Drops all that refers to a slab. The GPU must have finished. */
  void release(Slab slab) {
    drop(part -> part.slab.equals(slab));
    slabs.getOrDefault(slab, Optional.empty()).ifPresent(ImportedBuffer::close);
    slabs.remove(slab);
  }

  private void drop(Predicate<Part> unwanted) {
    for (var all = parts.values().iterator(); all.hasNext(); ) {
      Part part = all.next();
      if (unwanted.test(part)) {
        all.remove();
        part.buffer.close();
      }
    }
  }

  /** Drops everything, and can be used again. */
  @Override
  public void close() {
    drop(_ -> true);
    slabs.values().forEach(whole -> whole.ifPresent(ImportedBuffer::close));
    slabs.clear();
  }
}
