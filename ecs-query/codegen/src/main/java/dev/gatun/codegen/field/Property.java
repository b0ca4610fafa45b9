package dev.gatun.codegen.field;

import com.palantir.javapoet.ParameterSpec;
import dev.gatun.codegen.source.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * A value that has accessors: the whole component, a field at any depth, or an array's element.
 *
 * @param accessor its accessors' name, such as {@code positionX}; empty for the whole component
 * @param path its dotted path from the component, without indices
 * @param constant a name for its constants, unique in the component
 * @param helper a suffix for the descriptor's methods, unique in the component
 * @param indices one for each array around it, outermost first
 * @param column the index of its first leaf field, when all indices are zero
 * @param offset its offset in the C struct, when all indices are zero
 * @param children a struct's members, or an array's one element
 */
public record Property(
    String accessor,
    String path,
    String constant,
    String helper,
    Shape shape,
    List<Index> indices,
    int column,
    int offset,
    List<Property> children) {

  /**
   * A parameter that picks an array's element.
   *
   * @param columnStep leaf fields from one element to the next; zero if they share one
   * @param byteStep bytes from one element to the next
   */
  public record Index(String name, int length, int columnStep, int byteStep) {}

  /** Returns the property of a whole component. No constant will have a {@code reserved} name. */
  public static Property of(Shape.Struct component, Collection<String> reserved) {
    return new Placer(new Names(reserved), new Names(List.of()))
        .place("", "", component, List.of(), 0, 0);
  }

  public boolean isRoot() {
    return path.isEmpty();
  }

  public boolean isLeaf() {
    return shape instanceof Shape.Scalar || shape instanceof Shape.Text;
  }

  /** Returns this property and all inside it, outermost first. */
  public Stream<Property> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Property::all));
  }

  public List<Property> leaves() {
    return all().filter(Property::isLeaf).toList();
  }

  public List<ParameterSpec> indexParameters() {
    return indices.stream().map(i -> ParameterSpec.builder(int.class, i.name()).build()).toList();
  }

  private record Placer(Names constants, Names helpers) {
    Property place(
        String name, String path, Shape shape, List<Index> indices, int column, int offset) {
      List<Property> children = new ArrayList<>();
      if (shape instanceof Shape.Sequence(Shape element, int length)) {
        String index =
            indices.size() < 3
                ? "ijk".substring(indices.size(), indices.size() + 1)
                : "i" + indices.size();
        int columnStep = element instanceof Shape.Struct ? element.leaves() : 0;
        List<Index> inner = new ArrayList<>(indices);
        inner.add(new Index(index, length, columnStep, element.byteSize()));
        children.add(place(name, path, element, inner, column, offset));
      } else if (shape instanceof Shape.Struct struct) {
        int leaf = 0;
        for (Shape.Member member : struct.members()) {
          children.add(
              place(
                  name.isEmpty() ? member.name() : name + Names.capitalized(member.name()),
                  path.isEmpty() ? member.name() : path + "." + member.name(),
                  member.shape(),
                  indices,
                  column + leaf,
                  offset + struct.layout().fields().get(leaf).offset()));
          leaf += member.shape().leaves();
        }
      }
      boolean isArray = shape instanceof Shape.Sequence;
      String constant = constants.unique(Names.constant(name) + (isArray ? "_ARRAY" : ""));
      String helper =
          name.isEmpty() ? "" : helpers.unique(Names.capitalized(name) + (isArray ? "Array" : ""));
      return new Property(name, path, constant, helper, shape, indices, column, offset, children);
    }
  }
}
