package dev.gatun.examples.components;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.memory.Field;

/** A component's type gives its name, stable id and fields, laid out as in C. */
final class Layouts {
  enum Rarity {
    COMMON,
    RARE
  }

  record Size(short width, short height) {}

  @Component(stableId = 7001)
  record Item(boolean worn, double weight, Size size, Rarity rarity) {}

  static void main() {
    ComponentType<Item> type = ComponentType.of(Item.class);
    IO.println(type.name() + " has id " + type.stableId());
    for (Field field : type.layout().fields()) {
      IO.println(field.name() + ": " + field.type() + " at " + field.offset());
    }
    IO.println(type.layout().byteSize() + " bytes");
  }
}

/* Output:
 * dev.gatun.examples.components.Layouts.Item has id 7001
 * worn: BOOLEAN at 0
 * weight: DOUBLE at 8
 * size.width: SHORT at 16
 * size.height: SHORT at 18
 * rarity: ENUM at 20
 * 24 bytes
 */
