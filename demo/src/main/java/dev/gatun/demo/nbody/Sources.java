package dev.gatun.demo.nbody;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.gatun.component.Transient;
import java.lang.foreign.MemorySegment;

/** The place and mass of all bodies in one run, so that the inner loop crosses no chunks. */
@Transient
final class Sources {
  final double[] x;
  final double[] y;
  final double[] z;
  final double[] mass;
  int count;

  Sources(int capacity) {
    x = new double[capacity];
    y = new double[capacity];
    z = new double[capacity];
    mass = new double[capacity];
  }

  void append(PlaceColumns places, MassColumns masses, int rows) {
    MemorySegment.copy(places.x(), JAVA_DOUBLE, 0, x, count, rows);
    MemorySegment.copy(places.y(), JAVA_DOUBLE, 0, y, count, rows);
    MemorySegment.copy(places.z(), JAVA_DOUBLE, 0, z, count, rows);
    MemorySegment.copy(masses.value(), JAVA_DOUBLE, 0, mass, count, rows);
    count += rows;
  }
}
