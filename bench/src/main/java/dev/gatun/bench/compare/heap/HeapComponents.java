package dev.gatun.bench.compare.heap;

import com.artemis.Component;
import com.artemis.PooledComponent;
import dev.gatun.bench.compare.job.Inputs;
import dev.gatun.bench.motion.HeapMotion.Position;
import dev.gatun.bench.motion.HeapMotion.Velocity;
import dev.gatun.bench.motion.Particle;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** The peers' components. Artemis demands the base classes, which cost Dominion nothing. */
public final class HeapComponents {
  static final List<Class<? extends Value>> LETTERS =
      List.of(
          A.class, B.class, C.class, D.class, E.class, F.class, G.class, H.class, I.class, J.class,
          K.class, L.class, M.class, N.class, O.class, P.class, Q.class, R.class, S.class, T.class,
          U.class, V.class, W.class, X.class, Y.class, Z.class);

  private HeapComponents() {}

  static Position place(Position p, float x, float y, float z) {
    p.x = x;
    p.y = y;
    p.z = z;
    return p;
  }

  static Velocity launch(Velocity v, float x, float y, float z) {
    v.x = x;
    v.y = y;
    v.z = z;
    return v;
  }

  static Particle particle(Position p, Velocity v) {
    return new Particle(p.x, p.y, p.z, v.x, v.y, v.z);
  }

  static void advance(Position p, Velocity v) {
    p.x += v.x;
    p.y += v.y;
    p.z += v.z;
  }

  static void swap(Value one, Value other) {
    float was = one.value;
    one.value = other.value;
    other.value = was;
  }

  static void invert(Transform transform, Position p) {
    Vector3f turned = Inputs.invertAndTurn(transform.matrix, new Vector3f(p.x, p.y, p.z));
    place(p, turned.x, turned.y, turned.z);
  }

  static float[] summary(Transform transform, Position p, Rotation r, Velocity v) {
    return new float[] {Inputs.trace(transform.matrix), p.x + p.y + p.z, r.x, v.x};
  }

  /** Pooled, as the manual of Artemis advises for what is often added and removed. */
  public static final class Health extends PooledComponent {
    int points;

    @Override
    protected void reset() {
      points = 0;
    }
  }

  /** A matrix. */
  public static final class Transform extends Component {
    final Matrix4f matrix = new Matrix4f();
  }

  /** Three angles. */
  public static final class Rotation extends Component {
    public float x;
    public float y;
    public float z;
  }

  /** One number. Both peers tell components apart by class, so each kind is a subclass. */
  public abstract static class Value extends Component {
    float value;

    Value set(float number) {
      value = number;
      return this;
    }
  }

  public static final class Data extends Value {}

  public static final class Nest extends Value {}

  public static final class A extends Value {}

  public static final class B extends Value {}

  public static final class C extends Value {}

  public static final class D extends Value {}

  public static final class E extends Value {}

  public static final class F extends Value {}

  public static final class G extends Value {}

  public static final class H extends Value {}

  public static final class I extends Value {}

  public static final class J extends Value {}

  public static final class K extends Value {}

  public static final class L extends Value {}

  public static final class M extends Value {}

  public static final class N extends Value {}

  public static final class O extends Value {}

  public static final class P extends Value {}

  public static final class Q extends Value {}

  public static final class R extends Value {}

  public static final class S extends Value {}

  public static final class T extends Value {}

  public static final class U extends Value {}

  public static final class V extends Value {}

  public static final class W extends Value {}

  public static final class X extends Value {}

  public static final class Y extends Value {}

  public static final class Z extends Value {}
}
