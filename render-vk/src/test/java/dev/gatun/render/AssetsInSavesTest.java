package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gatun.persist.SaveFile;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Model;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Shapes;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Image;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Transforms;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.logging.Logger;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each fixture is one run of a program, and a later one may be of a later version. */
class AssetsInSavesTest {
  private static final int RED = 0xFF0000;
  private static final int GREEN = 0x00FF00;
  private static final int BLUE = 0x0000FF;
  private static final int YELLOW = 0xFFFF00;

  private final Logger logger = Logger.getLogger(Assets.class.getName());
  private final List<String> warnings = new ArrayList<>();
  @TempDir private Path folder;

  @BeforeEach
  void catchWarnings() {
    logger.setFilter(entry -> !warnings.add(entry.getMessage()));
  }

  @AfterEach
  void releaseWarnings() {
    logger.setFilter(null);
  }

  private static Surface paint(int rgb) {
    return Surface.builder().unlit(true).baseColor(rgb >> 16 & 1, rgb >> 8 & 1, rgb & 1, 1).build();
  }

  private static Picture swatch(int rgb) {
    return new Picture(1, 1, new byte[] {(byte) (rgb >> 16), (byte) (rgb >> 8), (byte) rgb, -1});
  }

  private static Model.Node node(String name, float x, int rgb) {
    return new Model.Node(
        -1,
        new Vector3f(x, 0, 0),
        new Quaternionf(),
        new Vector3f(1),
        List.of(new Model.Part(Shapes.cube(), paint(rgb))),
        name);
  }

  private Path saved(BiConsumer<World, Assets> program) {
    try (RenderFixture run = new RenderFixture()) {
      program.accept(run.world, run.renderer.assets());
      Transforms.update(run.world);
      SaveFile.save(run.world, folder.resolve("save"));
      return folder.resolve("save");
    }
  }

  @Test
  void aLaterVersionShowsTheSameAssetsOrTheirNewContent() {
    Model rock = new Model(List.of(node("", 0, YELLOW)));
    Path save =
        saved((world, assets) -> {
          world.spawn(new Position(-6, 0, 0), assets.mesh(Shapes.cube(), paint(RED)));
          world.spawn(new Position(-3, 0, 0), assets.mesh("tree", Shapes.cube(), paint(RED)));
          world.spawn(new Position(0, 0, 0), Mesh.CUBE, assets.material(paint(BLUE)));
          world.spawn(new Position(3, 0, 0), Mesh.CUBE, assets.material("bark", paint(BLUE)));
          world.spawn(new Position(-6, 4, 0), assets.image(swatch(RED)));
          world.spawn(new Position(-3, 4, 0), assets.image("hero", swatch(RED)));
          Model tank = new Model(List.of(node("hull", 0, RED), node("gun", 3, BLUE)));
          world.instantiate(assets.prefab("tank", tank), new Position(0, -4, 0));
          world.instantiate(assets.prefab(rock), new Position(-6, -4, 0));
        });
    for (boolean loadFirst : new boolean[] {false, true}) {
      try (RenderFixture later = RenderFixture.with(loadFirst ? "IMPORT" : "COPY")) {
        Assets assets = later.renderer.assets();
        if (loadFirst) {
          SaveFile.load(later.world, save);
        }
        assets.prefab(new Model(List.of(node("", 0, YELLOW))));
        assets.prefab(
            "tank",
            new Model(List.of(node("flag", 1, 0), node("gun", 3, GREEN), node("hull", 0, RED))));
        assets.image("hero", swatch(GREEN));
        assets.image(swatch(RED));
        assets.material("bark", paint(GREEN));
        assets.material(paint(BLUE));
        assets.mesh("tree", Shapes.cube(), paint(GREEN));
        assets.mesh(Shapes.cube(), paint(RED));
        if (!loadFirst) {
          SaveFile.load(later.world, save);
        }
        Picture picture = later.shoot();
        assertShows(picture, -6, 0, RED);
        assertShows(picture, -3, 0, GREEN);
        assertShows(picture, 0, 0, BLUE);
        assertShows(picture, 3, 0, GREEN);
        assertShows(picture, -6, 4, RED);
        assertShows(picture, -3, 4, GREEN);
        assertShows(picture, 0, -4, RED);
        assertShows(picture, 3, -4, GREEN);
        assertShows(picture, -6, -4, YELLOW);
        assertThat(assets.missing()).isEmpty();
        assertThat(warnings).isEmpty();

        // The saved prefabs, and not those that this run spawned.
        int before = later.world.entityCount();
        assertThat(later.world.hierarchy().childCount(assets.prefabOf("tank"))).isEqualTo(2);
        assertThat(later.world.isAlive(assets.prefabOf(rock))).isTrue();
        assertThat(later.world.entityCount()).isEqualTo(before);
      }
    }
  }

  @Test
  void missingAssetsAreNamedEvenAfterAProgramWithNoRendererSavedThem() {
    long[] hash = {0};
    Path save =
        saved((world, assets) -> {
          assets.mesh("unused", Shapes.cone());
          Mesh tree = assets.mesh("tree", Shapes.cone());
          world.spawn(tree, assets.material(paint(BLUE)));
          world.disable(world.spawn(tree, assets.material("kept", paint(RED))));
          world.spawn(new Mesh(77), new Image(assets.image("hero", swatch(RED)).id(), 3));
          assets.prefab("tank", new Model(List.of(node("gun", 0, RED))));
          Transforms.update(world);
          hash[0] = world.stateHash();
        });
    try (World server = World.create()) {
      SaveFile.load(server, save);
      assertThat(server.stateHash()).isEqualTo(hash[0]);
      SaveFile.save(server, save);
    }
    try (RenderFixture later = new RenderFixture()) {
      SaveFile.load(later.world, save);
      later.renderer.assets().material("kept", paint(RED));
      assertThat(later.renderer.assets().missing())
          .extracting(missing -> missing.toString().replaceAll("\\p{XDigit}{16}", "HASH"))
          .containsExactlyInAnyOrder(
              "Mesh number 77, used by 1 entity, is not uploaded",
              "Mesh \"tree\", used by 2 entities, is not uploaded",
              "Mesh \"gun\" in the model \"tank\", used by 1 entity, is not uploaded",
              "Material HASH (colour 0.00 0.00 1.00, 0 maps), used by 1 entity, is not uploaded",
              "Image \"hero\", used by 1 entity, is not uploaded");
      assertThat(later.world.labels().loaded()).doesNotContainValue("\"unused\"");
      later.shoot();
      later.shoot();
      assertThat(warnings)
          .singleElement()
          .asString()
          .contains("tree", "hero")
          .doesNotContain("kept");
    }
  }

  @Test
  void aSystemWarnsTooAndWhatWasMendedIsNotReported() {
    Path save =
        saved((world, assets) ->
            world.names().set(world.spawn(assets.mesh("tree", Shapes.cone())), "oak"));
    try (World world = World.create()) {
      SaveFile.load(world, save);
      try (Renderer renderer = Renderer.builder(world).size(8, 8).build();
          Schedule schedule = Schedule.builder(world).add(renderer.system()).build()) {
        schedule.tick(0.1);
        schedule.tick(0.1);
        assertThat(warnings).singleElement().asString().contains("tree");
        SaveFile.load(world, save);
        world.set(world.names().get("oak"), Mesh.CONE);
        renderer.render();
        assertThat(warnings).hasSize(1);
      }
    }
  }

  @Test
  void aKeyThatAnotherNameHasTakenIsReported() {
    Path save = saved((world, assets) -> world.spawn(assets.material("stone 42086", paint(RED))));
    try (RenderFixture later = new RenderFixture()) {
      Assets assets = later.renderer.assets();
      Material rival = assets.material("stone 47579", paint(BLUE));
      assertThat(assets.material("stone 42086", paint(RED)).id()).isEqualTo(rival.id() + 1);
      SaveFile.load(later.world, save);
      assertThat(assets.missing())
          .extracting(MissingAsset::component, MissingAsset::label, MissingAsset::shownInstead)
          .containsExactly(tuple(rival, "\"stone 42086\"", Optional.of("\"stone 47579\"")));
    }
  }

  /** Version 1.0.0 made these uploads, used each of them once, and wrote the save and picture. */
  @Test
  void aSaveOfTheFirstReleaseLooksAsItDid() {
    try (RenderFixture run = new RenderFixture()) {
      Assets assets = run.renderer.assets();
      Geometry cube = Shapes.cube();
      assets.mesh(cube, paint(RED));
      assets.mesh(cube, paint(RED));
      assets.mesh(cube);
      var shared = new Model.Part(cube, paint(GREEN));
      var equal = new Model.Part(Shapes.cube(), paint(GREEN));
      Model model =
          new Model(
              List.of(
                  new Model.Node(
                      -1,
                      new Vector3f(),
                      new Quaternionf(),
                      new Vector3f(1),
                      List.of(shared, equal)),
                  new Model.Node(
                      0,
                      new Vector3f(3, 0, 0),
                      new Quaternionf(),
                      new Vector3f(1),
                      List.of(shared))));
      assets.prefab(model);
      assets.prefab(model);
      assets.mesh(cube, paint(BLUE));
      assets.material(Surface.DEFAULT);
      assets.material(paint(YELLOW));
      assets.material(paint(YELLOW));
      assets.material(paint(RED | BLUE));

      Path saves = Path.of("src/test/resources/saves");
      assertThat(SaveFile.inspect(saves.resolve("version-1.gatun")).formatVersion()).isOne();
      SaveFile.load(run.world, saves.resolve("version-1.gatun"));
      assertSame(run.shoot(), Picture.read(saves.resolve("version-1.png")));
      assertThat(assets.missing()).isEmpty();
    }
  }
}
