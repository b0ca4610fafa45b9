package dev.gatun.codegen.component;

import com.palantir.javapoet.ClassName;
import dev.gatun.codegen.field.Property;
import dev.gatun.codegen.field.Shape;
import dev.gatun.codegen.source.Names;
import dev.gatun.memory.Storage;
import java.util.Optional;
import javax.lang.model.element.TypeElement;

/**
 * A component or event that is fit to generate code for.
 *
 * @param root its fields, of which tags and heap components have none
 * @param factory the name of its default factory
 */
record ComponentModel(
    TypeElement source,
    boolean isEvent,
    Storage storage,
    boolean tracked,
    Property root,
    Optional<String> factory) {

  ClassName type() {
    return ClassName.get(source);
  }

  ClassName descriptor() {
    return Names.descriptor(source);
  }

  ClassName ref() {
    return Names.beside(source, "Ref");
  }

  ClassName mut() {
    return Names.beside(source, "Mut");
  }

  ClassName lookup() {
    return Names.beside(source, "Lookup");
  }

  ClassName columns() {
    return Names.beside(source, "Columns");
  }

  ClassName lattice() {
    return Names.beside(source, "Lattice");
  }

  boolean hasLattice() {
    return ComponentGenerator.isLattice(source);
  }

  Shape.Struct struct() {
    return (Shape.Struct) root.shape();
  }

  boolean isHeap() {
    return storage == Storage.HEAP;
  }

  boolean isSplit() {
    return storage == Storage.SPLIT;
  }

  boolean hasMut() {
    return isEvent || !ComponentGenerator.isTag(source);
  }

  boolean hasColumns() {
    return !isEvent && storage.isInTables() && hasMut();
  }

  /** Returns the column after the values. */
  int stampColumn() {
    return isHeap() ? 0 : isSplit() ? struct().leaves() : 1;
  }

  /** Returns how messages name a field. */
  String label(Property property) {
    return source.getSimpleName() + (property.isRoot() ? "" : "." + property.path());
  }
}
