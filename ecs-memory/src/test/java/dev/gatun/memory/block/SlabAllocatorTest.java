package dev.gatun.memory.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.memory.Slab;
import dev.gatun.memory.SlabSource;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SlabAllocatorTest {
  private static final int USUAL = SlabAllocator.USUAL_BLOCK;

  @Test
  void slabsAreImportableAndGrowByASixteenth() {
    Budget budget = new Budget(Long.MAX_VALUE);
    try (SlabAllocator allocator = new SlabAllocator(budget, null)) {
      allocator.allocate(SlabAllocator.SMALLEST_BLOCK);
      assertThat(budget.held()).isEqualTo(Slab.ALIGNMENT);
      for (int i = 0; i < 200; i++) {
        long before = budget.held();
        allocator.allocate(USUAL);
        assertThat(budget.held() - before)
            .isLessThanOrEqualTo(before < 4 << 20 ? 4 << 20 : before / 16);
      }
      for (Slab slab : allocator.slabs()) {
        assertThat(slab.memory().address() % Slab.ALIGNMENT).isZero();
        assertThat(slab.memory().byteSize() % Slab.ALIGNMENT).isZero();
        assertThat(slab.memory().isReadOnly()).isTrue();
      }
    }
    assertThat(budget.held()).isZero();
  }

  @Property(seed = "1", tries = 20)
  void blocksComeZeroedAndNeverOverlap(@ForAll long seed) {
    Random random = new Random(seed);
    List<Block> live = new ArrayList<>();
    try (SlabAllocator allocator = new SlabAllocator(new Budget(Long.MAX_VALUE), null)) {
      for (int step = 0; step < 200; step++) {
        if (live.isEmpty() || random.nextInt(5) < 3) {
          Block block = allocator.allocate(SlabAllocator.SMALLEST_BLOCK << random.nextInt(8));
          MemorySegment memory = block.memory();
          assertThat(memory.mismatch(MemorySegment.ofArray(new byte[(int) memory.byteSize()])))
              .isEqualTo(-1);
          assertThat(live)
              .noneMatch(other -> other.memory().asOverlappingSlice(memory).isPresent());
          assertThat(memory.address()).isEqualTo(block.slab().memory().address() + block.offset());
          memory.fill((byte) 1);
          live.add(block);
        } else if (random.nextInt(10) == 0) {
          allocator.trim();
          assertThat(live).allMatch(block -> block.memory().scope().isAlive());
        } else {
          allocator.free(live.remove(random.nextInt(live.size())));
        }
      }
    }
  }

  @Test
  void freedBlocksAreReused() {
    Budget budget = new Budget(Long.MAX_VALUE);
    try (SlabAllocator allocator = new SlabAllocator(budget, null)) {
      allocator.free(allocator.allocate(USUAL));
      for (int i = 0; i < USUAL / SlabAllocator.SMALLEST_BLOCK; i++) {
        allocator.allocate(SlabAllocator.SMALLEST_BLOCK);
      }
      assertThat(budget.held()).isEqualTo(USUAL);
    }
  }

  @Test
  void emptySlabsMakeWayAtTheBudget() {
    Budget budget = new Budget(USUAL);
    List<Boolean> aliveWhenTold = new ArrayList<>();
    try (SlabAllocator allocator = new SlabAllocator(budget, null)) {
      allocator.addReleaseListener(slab -> aliveWhenTold.add(slab.memory().scope().isAlive()));
      Block small = allocator.allocate(SlabAllocator.SMALLEST_BLOCK);
      assertThatThrownBy(() -> allocator.allocate(USUAL)).hasMessageStartingWith("E101");
      allocator.free(small);
      assertThat(allocator.allocate(USUAL).memory().byteSize()).isEqualTo(USUAL);
    }
    assertThat(aliveWhenTold).containsExactly(true, true);
  }

  @Test
  void aSourceThatBreaksItsContractIsRefused() {
    try (Arena other = Arena.ofShared()) {
      Map<String, SlabSource> faults =
          Map.of(
              "misaligned",
                  (bytes, alignment, arena) -> arena.allocate(bytes + 64, alignment).asSlice(64),
              "1 bytes", (bytes, alignment, arena) -> arena.allocate(1, alignment),
              "read-only",
                  (bytes, alignment, arena) -> arena.allocate(bytes, alignment).asReadOnly(),
              "another lifetime", (bytes, alignment, arena) -> other.allocate(bytes, alignment),
              "no native address",
                  (bytes, alignment, arena) -> MemorySegment.ofArray(new byte[(int) bytes]));
      faults.forEach((fault, source) -> {
        Budget budget = new Budget(Long.MAX_VALUE);
        try (SlabAllocator allocator = new SlabAllocator(budget, source)) {
          assertThatThrownBy(() -> allocator.allocate(USUAL))
              .hasMessageStartingWith("E103")
              .hasMessageContaining(fault);
          assertThat(budget.held()).isZero();
        }
      });
    }
  }

  @Test
  void aSourceThatFailsIsOutOfMemory() {
    SlabSource empty =
        (bytes, alignment, arena) -> {
          throw new OutOfMemoryError();
        };
    try (SlabAllocator allocator = new SlabAllocator(new Budget(Long.MAX_VALUE), empty)) {
      assertThatThrownBy(() -> allocator.allocate(USUAL)).hasMessageStartingWith("E102");
    }
  }

  @Test
  void aBufferKeepsItsContentsAndCountsItsBytes() {
    Budget budget = new Budget(1 << 20);
    try (NativeBuffer buffer = new NativeBuffer(budget, "a test")) {
      for (int i = 0; i < 40_000; i++) {
        buffer.reserve((i + 1L) * Long.BYTES);
        buffer.setLong((long) i * Long.BYTES, i);
      }
      assertThatThrownBy(() -> buffer.reserve(1 << 20)).hasMessageContaining("for a test");
      assertThat(IntStream.range(0, 40_000))
          .allMatch(i -> buffer.getLong((long) i * Long.BYTES) == i);
      assertThat(budget.held()).isEqualTo(buffer.byteSize());
    }
    assertThat(budget.held()).isZero();
  }
}
