package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Model;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Shapes;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.ModelRoot;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AssetsTest {
  private static final Surface RED = Surface.builder().unlit(true).baseColor(1, 0, 0, 1).build();
  private static final Model.Part CUBE = new Model.Part(Shapes.cube(), RED);

  @AutoClose private final RenderFixture fixture = new RenderFixture();
  private final World world = fixture.world;
  private final Assets assets = fixture.renderer.assets();

  private static Model.Node node(int parent, String name, Model.Part... parts) {
    return new Model.Node(
        parent, new Vector3f(), new Quaternionf(), new Vector3f(1), List.of(parts), name);
  }

  /** Saves hold these numbers and words, so a change here breaks them. */
  @Test
  void keysNeverChange() {
    Geometry dot = Geometry.of(Geometry.Topology.POINTS, new float[] {1, 2, 3}, 0);
    var picture = new Picture(1, 1, new byte[] {1, 2, 3, 4});
    Surface textured =
        Surface.builder().texture(Surface.Channel.NORMAL, Texture.of(picture)).build();
    Model model = new Model(List.of(node(-1, "gun", new Model.Part(dot, textured))));
    assertThat(
            List.of(
                assets.mesh("tree", dot).id(),
                assets.mesh(dot).id(),
                assets.material(textured).id(),
                assets.image(picture).id(),
                world.get(world.names().get(assets.prefab("tank", model), "gun"), Mesh.class).id(),
                world.get(assets.prefab(model), ModelRoot.class).key()))
        .containsExactly(2007598739, 1634997251, 1773880747, 160911535, 1780587845, 416721691);
  }

  @Test
  void equalContentHasOneKeyAndAPositionForEachCall() {
    Mesh first = assets.mesh(Shapes.cube(), RED);
    assertThat(assets.mesh(Shapes.cube(), RED)).isEqualTo(first);
    Mesh named = assets.mesh("box", Shapes.cube(), RED);
    assertThat(named).isNotEqualTo(first);
    assertThat(List.of(Mesh.CONE, first, named))
        .extracting(mesh -> assets.positionOf(mesh))
        .containsExactly(4, 5, 7);
    assertThat(assets.positionOf(assets.material(RED))).isOne();
    assertThat(assets.positionOf(assets.image(new Picture(1, 1, new byte[4])))).isZero();
    assertThatThrownBy(() -> assets.positionOf(new Mesh(8))).hasMessageContaining("no mesh");

    world.spawn(new Position(-4, 0, 0), new Mesh(6));
    world.spawn(new Position(0, 0, 0), named);
    world.spawn(new Position(4, 0, 0), Mesh.CUBE, new Material(1));
    Picture picture = fixture.shoot();
    IntStream.of(-4, 0, 4).forEach(x -> assertShows(picture, x, 0, 0xFF0000));
  }

  @Test
  void aNameForOtherContentIsRefusedAndChangesNothing() {
    Mesh tree = assets.mesh("tree", Shapes.cone());
    assets.material("tree", RED);
    assets.prefab("tree", new Model(List.of(node(-1, "a", CUBE))));
    int entities = world.entityCount();
    assertThatThrownBy(() -> assets.mesh("tree", Shapes.cone(), RED))
        .hasMessageContaining("mesh \"tree\" was uploaded before");
    assertThatThrownBy(() -> assets.material("tree", Surface.DEFAULT))
        .hasMessageContaining("material \"tree\"");
    var other = new Model.Part(Shapes.plane(), RED);
    assertThatThrownBy(() -> assets.prefab("tree", new Model(List.of(node(-1, "a", other)))))
        .hasMessageContaining("model \"tree\"");
    assertThatThrownBy(() -> assets.mesh(" ", Shapes.cone())).hasMessageContaining("blank");
    assertThat(world.entityCount()).isEqualTo(entities);
    assertThat(assets.positionOf(assets.mesh(Shapes.plane()))).isEqualTo(7);
    assertThat(assets.mesh("tree", Shapes.cone())).isEqualTo(tree);
  }

  @Test
  void entitiesHaveTheNamesOfTheirNodes() {
    Model model =
        new Model(
            List.of(
                node(-1, ""),
                node(0, "wheel", CUBE),
                node(0, "wheel", CUBE, CUBE),
                node(0, "wheel#2", CUBE),
                node(0, "a/b", CUBE),
                node(0, "a_b"),
                node(0, " ", CUBE),
                node(0, ""),
                node(1, "wheel")));
    long tank = world.instantiate(assets.prefab(model));
    assertThat(namesIn(tank)).isEqualTo("- node wheel wheel wheel#3 - wheel#2 a_b#2 a_b -");
    long socket = world.names().get(tank, "node/wheel/wheel");
    assertThat(world.has(socket, Mesh.class)).isFalse();
    assertThat(namesIn(assets.prefab(model.withoutNames()))).isEqualTo("- - - - - - - -");
  }

  private String namesIn(long root) {
    return String.join(
        " ",
        LongStream.of(world.hierarchy().tree(root))
            .mapToObj(entity -> world.names().nameOf(entity).orElse("-"))
            .toList());
  }

  @Test
  void namesADeepAndWideTree() {
    int depth = 10_000;
    Model model =
        new Model(
            IntStream.range(0, 2 * depth)
                .mapToObj(i -> node(Math.min(i, depth) - 1, "bone", CUBE))
                .toList());
    long prefab = assets.prefab("snake", model);
    assertThat(world.names().find(prefab, "bone/".repeat(depth) + "bone#" + depth)).isPresent();
  }

  @Test
  void findsTheModelsPrefabAmongCopiesAndSpawnsOneThatIsGone() {
    Model model = new Model(List.of(node(-1, "gun", CUBE)));
    try (Snapshot empty = Snapshot.of(world)) {
      long first = assets.prefab("tank", model);
      assertThat(assets.prefab("tank", model)).isNotEqualTo(first);
      world.copy(first);
      world.makePrefab(world.instantiate(first));
      assertThat(assets.prefabOf("tank")).isEqualTo(first);
      world.disable(first);
      assertThat(assets.prefabOf(model)).isEqualTo(first);

      empty.restore(world);
      long again = assets.prefabOf("tank");
      assertThat(assets.prefabOf("tank")).isEqualTo(again);
      assertThat(world.entityCount()).isEqualTo(2);
    }
    assertThatThrownBy(() -> assets.prefabOf("tnak")).hasMessageContaining("tnak");
  }
}
