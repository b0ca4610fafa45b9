package dev.gatun.render;

import static dev.gatun.render.RenderFixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.DirectionalLight;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.PointLight;
import dev.gatun.render.view.View;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
import dev.gatun.spatial.Transforms;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LightTest {
  private static final int FLOOR = 200;

  private record Lamp(Position at, PointLight light) {}

  private static Material matte(RenderFixture fixture) {
    return fixture.renderer.assets().material(Surface.builder().metallic(0).roughness(1).build());
  }

  /** The last rows have so many wide lights that the grid gets coarser. */
  @ParameterizedTest
  @CsvSource({
    "IMPORT, false, 4000, 0",
    "COPY, true, 4000, 0",
    "COPY, false, 60, 3",
    "IMPORT, false, 1500, 1500",
    "IMPORT, true, 1500, 1500"
  })
  void eachPixelShowsTheSumOfAllLights(String transfer, boolean parallel, int small, int wide) {
    try (RenderFixture fixture = RenderFixture.with(transfer)) {
      fixture.world.spawn(new Position(0, 0, 0), Mesh.PLANE, Scale.of(FLOOR), matte(fixture));
      var random = new SplittableRandom(small);
      List<Lamp> lamps = new ArrayList<>();
      for (int i = 0; i < small + wide; i++) {
        // Some lie behind the eye, around it, or just outside the view.
        var at =
            new Position(
                random.nextFloat(-25, 25), random.nextFloat(0.5f, 2.5f), random.nextFloat(-40, 10));
        float range = i < small ? random.nextFloat(1, 5) : i % 20 == 0 ? 0 : 60;
        float power = i < small ? 0.15f : 0.05f;
        lamps.add(new Lamp(at, new PointLight(power * random.nextFloat(), 0, 0, range)));
      }
      lamps.forEach(lamp -> fixture.world.spawn(lamp.at, lamp.light));
      View view = fixture.renderer.view().moveTo(1, parallel ? 12 : 2, 4).lookAt(-2, 0, -4);
      view.resize(101, 75);
      if (parallel) {
        view.orthographic(24, -10, 100);
      } else {
        view.perspective(1.2, 0.1, Double.POSITIVE_INFINITY);
      }
      Picture picture = fixture.shoot();

      int lit = 0;
      for (int pixel = 0; pixel < view.width() * view.height(); pixel += 3) {
        int x = pixel % view.width();
        int y = pixel / view.width();
        View.Ray ray = view.ray(x + 0.5, y + 0.5);
        Vector3d point = ray.atHeight(0).orElse(null);
        if (point != null && point.length() < FLOOR / 4.0) {
          double expected = Math.min(1, sum(lamps, point, ray.direction().negate(new Vector3d())));
          assertThat((double) Color.srgb(picture.rgb(x, y)).red())
              .as("pixel %s, %s", x, y)
              .isBetween(0.97 * expected - 0.002, 1.03 * expected + 0.002);
          lit += expected > 0.01 && expected < 1 ? 1 : 0;
        }
      }
      assertThat(lit).isGreaterThan(small / 5);
      assertSame(fixture.shoot(), picture);
    }
  }

  /** glTF's model for a white floor of roughness 1. */
  private static double sum(List<Lamp> lamps, Vector3d point, Vector3d toEye) {
    double sum = 0;
    for (Lamp lamp : lamps) {
      Vector3d toLight = new Vector3d(lamp.at.x(), lamp.at.y(), lamp.at.z()).sub(point);
      double distance = toLight.length();
      double range = lamp.light.range();
      if (range == 0 || distance < range) {
        double window = range == 0 ? 1 : 1 - Math.pow(distance / range, 4);
        double cosine = toLight.normalize().y;
        double fresnel = 0.04 + 0.96 * Math.pow(1 - toLight.add(toEye).normalize().dot(toEye), 5);
        double reflected = 1 - fresnel + fresnel * 0.5 / (cosine + toEye.y);
        sum += lamp.light.red() * window / (distance * distance) * reflected * cosine;
      }
    }
    return sum;
  }

  @Test
  void lightsWithoutARangeAddUpToTheLimitAndAreThenRefused() {
    try (RenderFixture fixture = new RenderFixture(options -> options.size(4, 4))) {
      fixture.world.spawn(new Position(0, 0, -50), Mesh.CUBE, Scale.of(100), matte(fixture));
      fixture.world.spawnMany(1000, List.of(new DirectionalLight(0, 0, -1, 0.0005f, 0, 0, 0)));
      fixture.world.spawnMany(
          64_000, List.of(new Position(0, 0, 1000), new PointLight(0, 500 / 64f, 0, 0)));
      fixture.world.spawn(new Position(0, 0, 1000), new PointLight(0, 0, 500_000, 1e6f));
      // Half of white, less the 3% that a rough coat turns aside.
      assertClose(fixture.shoot().rgb(1, 1), 0xB9B9B9, 1);

      long[] more = new long[200];
      for (int i = 0; i < more.length; i++) {
        more[i] = fixture.world.spawn(new PointLight(1, 1, 1, 0));
      }
      assertThatThrownBy(fixture.renderer::render).hasMessageContainingAll("E718", "65000 lights");
      for (long light : more) {
        fixture.world.despawn(light);
      }
      assertClose(fixture.shoot().rgb(1, 1), 0xB9B9B9, 1);
    }
  }

  @Test
  void aLightThatComesAfterHundredsStillCastsItsShadow() {
    try (RenderFixture fixture = new RenderFixture(options -> options.shadows(256))) {
      fixture.world.spawn(new Position(0, 0, -10), Mesh.CUBE, Scale.of(20), matte(fixture));
      fixture.world.spawn(new Position(4, 0, 4), Mesh.CUBE, Scale.of(2));
      fixture.world.spawnMany(200, List.of(new DirectionalLight(0, 0, -1, 0, 0, 0.0025f, 0)));
      fixture.world.spawn(new DirectionalLight(-1, 0, -1, 2, 0, 0, 20));
      Picture picture = fixture.shoot();
      assertShows(picture, 0, 0, 0x0000B9);
      assertShows(picture, 0, 5, 0xFF00B9);
    }
  }

  @Test
  void aLightFollowsItsParent() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.world.spawn(new Position(0, 0, -10), Mesh.CUBE, Scale.of(20), matte(fixture));
      long parent = fixture.world.spawn(new Position(4, -3, 0));
      fixture
          .world
          .hierarchy()
          .spawnChild(parent, new Position(0, 0, 1), new PointLight(2, 0, 0, 3));
      fixture.world.spawn(new PointLight(0, 0, 0, 1));
      Transforms.update(fixture.world);
      Picture picture = fixture.shoot();
      assertShows(picture, 4, -3, 0xFF0000);
      assertShows(picture, 0, 0, 0);
    }
  }

  @Test
  void aSteadyFrameAllocatesNothingForEachLight() {
    try (RenderFixture fixture = new RenderFixture()) {
      fixture.world.spawn(new Position(0, 0, 0), Mesh.CUBE);
      fixture.renderer.setEnvironment(Environment.uniform(Color.white()).asBackground());
      fixture.renderer.setBloom(0.1f);
      List<Object> lamp = List.of(new Position(3, 3, 3), new PointLight(1, 1, 1, 1));
      fixture.world.spawnMany(200, lamp);
      long withFew = leastAllocatedInAFrame(fixture);
      fixture.world.spawnMany(5000, lamp);
      assertThat(leastAllocatedInAFrame(fixture) - withFew).isLessThan(2000);
    }
  }

  private static long leastAllocatedInAFrame(RenderFixture fixture) {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int frame = 0; frame < 5; frame++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      fixture.renderer.render();
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    return least;
  }
}
