package dev.gatun.spatial;

import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.relation.Hierarchy;
import dev.gatun.system.Parallel;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/** Keeps the matrices of all trees, and recomputes those below what has moved. */
final class Propagation {
  static final QuerySpec MEMBERS =
      QuerySpec.builder()
          .read(WorldTransform.class)
          .optionalRead(Position.class, Rotation.class, Scale.class)
          .including(Disabled.class, Prefab.class)
          .build();

  static final int MATRIX_FLOATS = 12;
  private static final int NODES_A_BLOCK = 2048;

  private final TreeIndex trees = new TreeIndex();
  private final List<LocalTransformColumns> chunks = new ArrayList<>();
  private final List<LocalTransformColumns> changed = new ArrayList<>();
  private final List<WorldTransformColumn> placed = new ArrayList<>();
  private final List<WorldTransformColumn> written = new ArrayList<>();
  private final AtomicInteger movedCount = new AtomicInteger();
  private float[] locals = {};
  private float[] matrices = {};
  private boolean[] moved = {};
  private Matrix4x3f[] scratch = {};
  private long hierarchyVersion = -1;
  private @Nullable World linked;
  private @Nullable Query<Row> direct;

  /** For each chunk of the members, its id and the version of its rows. */
  private long[] seenRows = {};

  private boolean hasStrays;
  private boolean distrustsVersions;
  private boolean relinked;
  private int visited;
  private int levelStart;

  private final Consumer<Chunk> follower = this::follow;
  private final Consumer<Chunk> strayFinder = this::findStrays;
  private final Parallel.Block comparer = this::compare;
  private final Parallel.Block gatherer = this::gather;
  private final Parallel.Block composer = this::compose;

  /** If the trees have changed, renumbers them and gives just their entities a transform. */
  void link(World world) {
    if (direct == null || !world.equals(linked)) {
      direct = world.query(MEMBERS);
      linked = world;
      hierarchyVersion = -1;
      placed.clear();
    }
    Query<Row> members = direct;
    Hierarchy hierarchy = world.hierarchy();
    if (hierarchy.version() == hierarchyVersion && areJustTheTrees(members)) {
      return;
    }
    trees.rebuild(hierarchy);
    int capacity = trees.entities.length;
    if (moved.length < capacity) {
      locals = new float[Math.multiplyExact(capacity, LocalTransformColumns.FLOATS)];
      matrices = new float[Math.multiplyExact(capacity, MATRIX_FLOATS)];
      moved = new boolean[capacity];
      scratch = new Matrix4x3f[2 * Math.ceilDiv(capacity, NODES_A_BLOCK)];
      Arrays.setAll(scratch, _ -> new Matrix4x3f());
    }
    chunks.clear();
    relinked = true;
    hierarchyVersion = hierarchy.version();

    LongStream.Builder strays = LongStream.builder();
    members.forEach(row -> {
      if (trees.nodeOf(row.entity()) == TreeIndex.NONE) {
        strays.add(row.entity());
      }
    });
    // An observer of these changes may despawn entities.
    strays
        .build()
        .filter(world::isAlive)
        .forEach(entity -> world.remove(entity, WorldTransform.class));
    if (members.count() < trees.size()) {
      Arrays.stream(trees.entities, 0, trees.size())
          .filter(entity -> world.isAlive(entity) && !world.has(entity, WorldTransform.class))
          .forEach(entity -> world.add(entity, WorldTransform.class));
    }
  }

  /** The program or a restore may have added a transform, or removed one. */
  private boolean areJustTheTrees(Query<Row> members) {
    visited = 0;
    hasStrays = false;
    members.forEachChunk(strayFinder);
    return !hasStrays && members.count() == trees.size();
  }

  private void findStrays(Chunk chunk) {
    int at = 2 * visited++;
    if (at == seenRows.length) {
      seenRows = Arrays.copyOf(seenRows, 2 * at + 2);
      Arrays.fill(seenRows, at, seenRows.length, -1);
    }
    if (seenRows[at] != chunk.id() || seenRows[at + 1] != chunk.entitiesVersion()) {
      seenRows[at] = chunk.id();
      seenRows[at + 1] = chunk.entitiesVersion();
      for (int row = 0; row < chunk.size(); row++) {
        hasStrays |= trees.nodeOf(chunk.entity(row)) == TreeIndex.NONE;
      }
    }
  }

  /** Makes the next computation compare every stored transform, as they may not get written. */
  void distrustStored() {
    distrustsVersions = true;
  }

  /**
   * Brings the matrices up to date, and returns how many must be stored. It writes no component.
   */
  int compute(Query<Row> members, Parallel parallel) {
    if (movedCount.getAndSet(0) > 0 || relinked) {
      Arrays.fill(moved, relinked);
      relinked = false;
    }
    visited = 0;
    changed.clear();
    written.clear();
    members.forEachChunk(follower);
    distrustsVersions = false;
    if (!changed.isEmpty()) {
      parallel.forEach(changed.size(), 1, gatherer);
      for (int level = 0; level < trees.levels(); level++) {
        levelStart = trees.levelStart(level);
        parallel.forEach(trees.levelStart(level + 1) - levelStart, NODES_A_BLOCK, composer);
      }
    }
    if (!written.isEmpty() && movedCount.get() < trees.size()) {
      parallel.forEach(written.size(), 1, comparer);
    }
    return movedCount.get();
  }

  private void follow(Chunk chunk) {
    if (visited == chunks.size()) {
      chunks.add(new LocalTransformColumns());
    }
    if (visited == placed.size()) {
      placed.add(new WorldTransformColumn());
    }
    if (placed.get(visited).follow(chunk) || distrustsVersions) {
      written.add(placed.get(visited));
    }
    LocalTransformColumns columns = chunks.get(visited++);
    if (columns.follow(chunk)) {
      changed.add(columns);
    }
  }

  private void gather(int from, int to) {
    for (int i = from; i < to; i++) {
      changed.get(i).gather(trees, locals, moved);
    }
  }

  private void compare(int from, int to) {
    for (int i = from; i < to; i++) {
      movedCount.addAndGet(written.get(i).markOutdated(trees, matrices, moved));
    }
  }

  private void compose(int from, int to) {
    Matrix4x3f own = scratch[from / NODES_A_BLOCK * 2];
    Matrix4x3f above = scratch[from / NODES_A_BLOCK * 2 + 1];
    float[] v = locals;
    int count = 0;
    for (int node = levelStart + from; node < levelStart + to; node++) {
      int parent = trees.parents[node];
      if (!moved[node] && (parent == TreeIndex.NONE || !moved[parent])) {
        continue;
      }
      int i = node * LocalTransformColumns.FLOATS;
      float squared =
          v[i + 3] * v[i + 3] + v[i + 4] * v[i + 4] + v[i + 5] * v[i + 5] + v[i + 6] * v[i + 6];
      float unit = squared == 0 ? 0 : (float) (1 / Math.sqrt(squared));
      own.translationRotateScale(
          v[i],
          v[i + 1],
          v[i + 2],
          v[i + 3] * unit,
          v[i + 4] * unit,
          v[i + 5] * unit,
          v[i + 6] * unit,
          v[i + 7],
          v[i + 8],
          v[i + 9]);
      Matrix4x3f placed =
          parent == TreeIndex.NONE ? own : above.set(matrices, parent * MATRIX_FLOATS).mul(own);
      placed.get(matrices, node * MATRIX_FLOATS);
      moved[node] = true;
      count++;
    }
    movedCount.addAndGet(count);
  }

  int size() {
    return trees.size();
  }

  /** Writes the matrices that changed, and so touches only their chunks. */
  void storeMoved(WorldTransformLookup.Mut transforms) {
    for (int node = 0; node < trees.size(); node++) {
      if (moved[node] && transforms.tryMoveTo(trees.entities[node])) {
        store(node, transforms);
      }
    }
  }

  /** Writes one entity's matrix if it changed. Many threads may call this at once. */
  void store(Row row) {
    int node = trees.nodeOf(row.entity());
    if (node != TreeIndex.NONE && moved[node]) {
      store(node, row.view(WorldTransformMut.class));
    }
  }

  private void store(int node, WorldTransformMut transform) {
    float[] m = matrices;
    int i = node * MATRIX_FLOATS;
    transform.m00(m[i]);
    transform.m01(m[i + 1]);
    transform.m02(m[i + 2]);
    transform.m10(m[i + 3]);
    transform.m11(m[i + 4]);
    transform.m12(m[i + 5]);
    transform.m20(m[i + 6]);
    transform.m21(m[i + 7]);
    transform.m22(m[i + 8]);
    transform.x(m[i + 9]);
    transform.y(m[i + 10]);
    transform.z(m[i + 11]);
  }
}
