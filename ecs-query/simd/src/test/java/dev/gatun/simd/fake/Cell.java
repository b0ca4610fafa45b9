package dev.gatun.simd.fake;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.util.Objects;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A view with a field of each kind, as the processor would generate it. */
public final class Cell {
  /** An enum with a field of its own. */
  public enum Kind {
    ROCK(0.5f),
    FISH(2f),
    BIRD(-3f);

    public final float speed;

    Kind(float speed) {
      this.speed = speed;
    }
  }

  private final Chunk chunk;

  Cell(Chunk chunk) {
    this.chunk = chunk;
  }

  public float x() {
    return chunk.memory.get(JAVA_FLOAT, chunk.at("x"));
  }

  public void x(float value) {
    chunk.memory.set(JAVA_FLOAT, chunk.at("x"), value);
  }

  public float y() {
    return chunk.memory.get(JAVA_FLOAT, chunk.at("y"));
  }

  public void y(float value) {
    chunk.memory.set(JAVA_FLOAT, chunk.at("y"), value);
  }

  public float z() {
    return chunk.memory.get(JAVA_FLOAT, chunk.at("z"));
  }

  public void z(float value) {
    chunk.memory.set(JAVA_FLOAT, chunk.at("z"), value);
  }

  public double u() {
    return chunk.memory.get(JAVA_DOUBLE, chunk.at("u"));
  }

  public void u(double value) {
    chunk.memory.set(JAVA_DOUBLE, chunk.at("u"), value);
  }

  public double v() {
    return chunk.memory.get(JAVA_DOUBLE, chunk.at("v"));
  }

  public void v(double value) {
    chunk.memory.set(JAVA_DOUBLE, chunk.at("v"), value);
  }

  public int i() {
    return chunk.memory.get(JAVA_INT, chunk.at("i"));
  }

  public void i(int value) {
    chunk.memory.set(JAVA_INT, chunk.at("i"), value);
  }

  public int j() {
    return chunk.memory.get(JAVA_INT, chunk.at("j"));
  }

  public void j(int value) {
    chunk.memory.set(JAVA_INT, chunk.at("j"), value);
  }

  public long m() {
    return chunk.memory.get(JAVA_LONG, chunk.at("m"));
  }

  public void m(long value) {
    chunk.memory.set(JAVA_LONG, chunk.at("m"), value);
  }

  public long n() {
    return chunk.memory.get(JAVA_LONG, chunk.at("n"));
  }

  public void n(long value) {
    chunk.memory.set(JAVA_LONG, chunk.at("n"), value);
  }

  public byte b() {
    return chunk.memory.get(JAVA_BYTE, chunk.at("b"));
  }

  public void b(byte value) {
    chunk.memory.set(JAVA_BYTE, chunk.at("b"), value);
  }

  public short s() {
    return chunk.memory.get(JAVA_SHORT, chunk.at("s"));
  }

  public void s(short value) {
    chunk.memory.set(JAVA_SHORT, chunk.at("s"), value);
  }

  public char c() {
    return chunk.memory.get(JAVA_CHAR, chunk.at("c"));
  }

  public void c(char value) {
    chunk.memory.set(JAVA_CHAR, chunk.at("c"), value);
  }

  public float packed() {
    return chunk.memory.get(JAVA_FLOAT, chunk.at("packed"));
  }

  public void packed(float value) {
    chunk.memory.set(JAVA_FLOAT, chunk.at("packed"), value);
  }

  public boolean on() {
    return chunk.memory.get(JAVA_BYTE, chunk.at("on")) != 0;
  }

  public void on(boolean value) {
    chunk.memory.set(JAVA_BYTE, chunk.at("on"), (byte) (value ? 1 : 0));
  }

  public Kind kind() {
    return Kind.values()[chunk.memory.get(JAVA_INT, chunk.at("kind"))];
  }

  @SuppressWarnings("EnumOrdinal")
  public void kind(Kind value) {
    chunk.memory.set(JAVA_INT, chunk.at("kind"), value.ordinal());
  }

  public float w(int index) {
    return chunk.memory.get(JAVA_FLOAT, chunk.at("w" + Objects.checkIndex(index, 3)));
  }

  public void w(int index, float value) {
    chunk.memory.set(JAVA_FLOAT, chunk.at("w" + Objects.checkIndex(index, 3)), value);
  }

  public float tracked() {
    return chunk.memory.get(JAVA_FLOAT, chunk.at("tracked"));
  }

  public void tracked(float value) {
    chunk.memory.set(JAVA_FLOAT, chunk.at("tracked"), value);
    chunk.memory.set(JAVA_LONG, chunk.at("stamp"), Chunk.STAMP);
  }

  public Vector3f get(Vector3f destination) {
    return destination.set(x(), y(), z());
  }

  public void set(Vector3fc value) {
    x(value.x());
    y(value.y());
    z(value.z());
  }

  /** Reads the cursor itself, which is not a leaf, so must not be taken for a uniform value. */
  public int row() {
    return chunk.row;
  }
}
