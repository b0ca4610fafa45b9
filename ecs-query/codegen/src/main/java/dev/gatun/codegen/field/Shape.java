package dev.gatun.codegen.field;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import java.util.List;

/** The type of a field, as memory holds it. */
public sealed interface Shape {
  /** Returns the type that the user declared. */
  TypeName type();

  /** Returns the type that a getter returns. */
  default TypeName getterType() {
    return type();
  }

  /** Returns the type that a setter takes. */
  default TypeName setterType() {
    return type();
  }

  int byteSize();

  /** Returns how many leaf fields it has, and so how many columns when split. */
  default int leaves() {
    return 1;
  }

  /** Returns how many levels of records it has. */
  default int depth() {
    return 0;
  }

  /** A primitive, an entity or an enum, which has {@code constants}. */
  record Scalar(TypeName type, FieldType stored, List<String> constants) implements Shape {
    public boolean isEnum() {
      return stored == FieldType.ENUM;
    }

    @Override
    public int byteSize() {
      return stored.byteSize();
    }
  }

  /** A string of at most {@code byteSize} bytes. */
  record Text(int byteSize) implements Shape {
    @Override
    public TypeName type() {
      return ClassName.get(String.class);
    }
  }

  /** An array of scalars or structs. */
  record Sequence(Shape element, int length) implements Shape {
    @Override
    public TypeName type() {
      return ArrayTypeName.of(element.type());
    }

    @Override
    public int byteSize() {
      return element.byteSize() * length;
    }

    @Override
    public int leaves() {
      return element instanceof Struct ? element.leaves() * length : 1;
    }

    @Override
    public int depth() {
      return element.depth();
    }
  }

  /** A record, or a JOML type, whose getter and setter types differ. */
  record Struct(
      TypeName type,
      TypeName getterType,
      TypeName setterType,
      List<Member> members,
      Layout layout,
      int depth)
      implements Shape {

    /** Lays the members out, or throws if they pass a limit. */
    static Struct of(TypeName type, TypeName getter, TypeName setter, List<Member> members) {
      Layout.Builder layout = Layout.builder();
      int depth = 0;
      for (Member member : members) {
        member.addTo(layout);
        depth = Math.max(depth, member.shape().depth());
      }
      return new Struct(type, getter, setter, members, layout.build(), depth + 1);
    }

    public boolean isJoml() {
      return !getterType.equals(setterType);
    }

    /** Returns whether a value can be refused for what is inside it. */
    public boolean hasReferences() {
      return members.stream().anyMatch(member -> !member.shape().type().isPrimitive());
    }

    @Override
    public int byteSize() {
      return layout.byteSize();
    }

    @Override
    public int leaves() {
      return layout.fields().size();
    }
  }

  /** A field of a struct. */
  record Member(String name, Shape shape) {
    void addTo(Layout.Builder layout) {
      switch (shape) {
        case Scalar scalar -> addScalars(layout, scalar, 1);
        case Text text -> layout.string(name, text.byteSize());
        case Struct struct -> layout.nested(name, struct.layout());
        case Sequence(Struct struct, int length) ->
            layout.nestedArray(name, struct.layout(), length);
        case Sequence(Shape element, int length) -> addScalars(layout, (Scalar) element, length);
      }
    }

    private void addScalars(Layout.Builder layout, Scalar scalar, int length) {
      if (scalar.isEnum()) {
        layout.enumArray(name, scalar.constants(), length);
      } else {
        layout.array(name, scalar.stored(), length);
      }
    }
  }
}
