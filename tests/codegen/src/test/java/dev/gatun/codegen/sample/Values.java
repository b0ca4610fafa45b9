package dev.gatun.codegen.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.codegen.sample.Samples.Corner;
import dev.gatun.codegen.sample.Samples.Everything;
import dev.gatun.codegen.sample.Samples.Mood;
import dev.gatun.codegen.sample.Samples.Vec3;
import dev.gatun.memory.Entities;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Matrix3x2d;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector2i;
import org.joml.Vector3f;

/** Seeded values in which no two fields are likely to be equal. */
final class Values {
  private static final List<String> LABELS = List.of("", "a", "123456789", "größe", "€€€", "a😀😀");

  private final SplittableRandom random;

  Values(long seed) {
    random = new SplittableRandom(seed);
  }

  Everything next() {
    return next(
        LABELS.get(random.nextInt(LABELS.size())),
        new float[] {real(), -0f, Float.MAX_VALUE},
        corner());
  }

  Everything next(String label, float[] weights, Corner last) {
    float[] pose = new float[16];
    for (int i = 0; i < pose.length; i++) {
      pose[i] = real();
    }
    return new Everything(
        random.nextBoolean(),
        random.nextDouble(),
        (byte) random.nextInt(),
        (char) random.nextInt(),
        (short) random.nextInt(),
        random.nextInt(),
        random.nextLong(),
        real(),
        mood(),
        entity(),
        label,
        point(),
        weights,
        new boolean[] {random.nextBoolean(), true, false},
        new Mood[] {mood(), mood()},
        new long[] {entity(), entity()},
        new Corner[] {corner(), corner(), last},
        vector(),
        new Vector2i(random.nextInt(), random.nextInt()),
        new Quaternionf(real(), real(), real(), real()),
        new Matrix4f().set(pose),
        new Matrix3x2d(real(), real(), real(), real(), real(), real()),
        new Vector3f[] {vector(), vector()});
  }

  /** Compares arrays by content, which a record's own equals does not. */
  static void assertSame(Object actual, Object expected) {
    assertThat(actual)
        .usingRecursiveComparison()
        .withEqualsForType(Matrix4f::equals, Matrix4f.class)
        .isEqualTo(expected);
  }

  Corner corner() {
    short[] uv = {(short) random.nextInt(), (short) random.nextInt()};
    return new Corner((byte) random.nextInt(), point(), uv, "xyz".substring(random.nextInt(4)));
  }

  private long entity() {
    return Entities.of(random.nextInt(1000), 1);
  }

  private Mood mood() {
    return List.of(Mood.values()).get(random.nextInt(3));
  }

  private Vec3 point() {
    return new Vec3(real(), real(), real());
  }

  private Vector3f vector() {
    return new Vector3f(real(), real(), real());
  }

  private float real() {
    return random.nextFloat(-100, 100);
  }
}
