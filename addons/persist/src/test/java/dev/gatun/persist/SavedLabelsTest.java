package dev.gatun.persist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.entity.Subscription;
import dev.gatun.error.GatunException;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedLabelsTest {
  @AutoClose private final World world = World.create();
  @TempDir private Path folder;

  private Path saveWith(String id, String label) {
    try (World other = World.create()) {
      other.spawn();
      other.labels().put(id, label);
      SaveFile.save(other, folder.resolve(label));
      return folder.resolve(label);
    }
  }

  @Test
  void labelsAreNotInTheHash() {
    world.spawn();
    long bare = world.stateHash();
    world.labels().put("sound 1", "horn");
    assertThat(world.stateHash()).isEqualTo(bare);
    assertThat(SaveFile.load(world, saveWith("sound 2", "bell")).losses()).isEmpty();
    assertThat(world.stateHash()).isEqualTo(bare);
  }

  @Test
  void theNextSaveHasTheLoadedLabelsAndThenTheProgramsOwn() {
    world.labels().put("sound 1", "horn");
    world.labels().put("sound 2", "drum");
    SaveFile.load(world, saveWith("sound 2", "bell"));
    assertThat(savedAgain()).isEqualTo(Map.of("sound 1", "horn", "sound 2", "bell"));
    world.labels().forget("sound 2"::equals);
    assertThat(savedAgain()).isEqualTo(Map.of("sound 1", "horn", "sound 2", "drum"));
  }

  private Map<String, String> savedAgain() {
    SaveFile.save(world, folder.resolve("again"));
    try (World other = World.create()) {
      SaveFile.load(other, folder.resolve("again"));
      return other.labels().loaded();
    }
  }

  @Test
  void aRestoreBringsBackTheLabelsOfItsSave() {
    SaveFile.load(world, saveWith("sound 1", "horn"));
    try (Snapshot snapshot = Snapshot.of(world)) {
      SaveFile.load(world, saveWith("sound 2", "bell"));
      assertThat(world.labels().loaded()).isEqualTo(Map.of("sound 2", "bell"));
      snapshot.restore(world);
      assertThat(world.labels().loaded()).isEqualTo(Map.of("sound 1", "horn"));
    }
  }

  @Test
  void listenersHearOfEachWholeLoad() {
    List<Integer> heard = new ArrayList<>();
    Subscription early = world.labels().afterLoad(() -> heard.add(world.entityCount()));
    assertThatThrownBy(() -> SaveFile.load(world, folder.resolve("none")))
        .isInstanceOf(GatunException.class);
    SaveFile.load(world, saveWith("sound 1", "horn"));
    early.close();
    SaveFile.load(world, saveWith("sound 1", "horn"));
    world.labels().afterLoad(() -> heard.add(-1)).close();
    assertThat(heard).containsExactly(1, -1);
  }
}
