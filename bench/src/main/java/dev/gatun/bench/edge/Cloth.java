package dev.gatun.bench.edge;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.memory.Storage;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.system.Phase;
import dev.gatun.system.Sum;
import dev.gatun.world.World;

/** Position-based cloth, in which each edge is an entity that moves two vertices. */
final class Cloth implements AutoCloseable {
  @Component(storage = Storage.PACKED)
  record Vertex(float x, float y, float z, float w) {}

  @Component
  record Old(float x, float y, float z) {}

  @Component
  record Link(@EntityId long a, @EntityId long b, float rest) {}

  record Height(double sum) {}

  final Schedule schedule;
  private final World world = World.create();
  private final int vertices;

  Cloth(Sheet sheet, int threads) {
    vertices = sheet.vertices;
    long[] ids = new long[vertices];
    for (int i = 0; i < ids.length; i++) {
      ids[i] =
          world.spawn(
              new Vertex(sheet.x(i), 0, sheet.z(i), sheet.weight(i)),
              new Old(sheet.x(i), 0, sheet.z(i)));
    }
    for (int i = 0; i < sheet.a.length; i++) {
      world.spawn(new Link(ids[sheet.a[i]], ids[sheet.b[i]], sheet.gap));
    }
    schedule =
        Schedule.builder(world)
            .threads(threads)
            .substeps(Sheet.SUBSTEPS)
            .add(ClothSystems.ALL)
            .build();
  }

  @Each
  @Phase(Phase.FIXED)
  static void predict(VertexMut p, OldMut old) {
    float x = p.x();
    float y = p.y();
    float z = p.z();
    p.x(x + (x - old.x()) * Sheet.DAMPING);
    p.y(y + (y - old.y()) * Sheet.DAMPING - p.w() * Sheet.FALL);
    p.z(z + (z - old.z()) * Sheet.DAMPING);
    old.x(x);
    old.y(y);
    old.z(z);
  }

  @Each
  @Phase(Phase.FIXED)
  static void solve(LinkRef link, @At("a") VertexMut a, @At("b") VertexMut b) {
    float dx = b.x() - a.x();
    float dy = b.y() - a.y();
    float dz = b.z() - a.z();
    float d = (float) Math.sqrt(dx * dx + dy * dy + dz * dz);
    float s = (d - link.rest()) / (d * (a.w() + b.w()));
    float sa = s * a.w();
    float sb = s * b.w();
    a.x(a.x() + sa * dx);
    a.y(a.y() + sa * dy);
    a.z(a.z() + sa * dz);
    b.x(b.x() - sb * dx);
    b.y(b.y() - sb * dy);
    b.z(b.z() - sb * dz);
  }

  @Each
  static void measure(VertexRef p, Sum<Height> height) {
    height.add(p.y());
  }

  void frame() {
    schedule.tick(1.0 / 60);
  }

  double height() {
    return world.resource(Height.class).sum() / vertices;
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
