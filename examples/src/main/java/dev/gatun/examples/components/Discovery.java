package dev.gatun.examples.components;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Default;
import dev.gatun.registry.Registry;
import dev.gatun.schedule.SystemAccess;
import dev.gatun.system.Each;

/** The registry finds annotated types and systems with no list to maintain. */
final class Discovery {
  @Component
  record Fuel(float litres) {
    @Default
    static Fuel full() {
      return new Fuel(60);
    }
  }

  @Component(requires = Fuel.class)
  record Burner(float rate) {}

  @Each
  static void burn(FuelMut fuel, BurnerRef burner) {
    fuel.litres(fuel.litres() - burner.rate());
  }

  static void main() {
    Registry registry = Registry.discover();

    ComponentType<?> burner = registry.component("Burner");
    IO.println(burner.name() + " requires " + burner.requirements());
    IO.println(registry.component("Fuel").newDefault().orElseThrow());
    SystemAccess burn = SystemAccess.of(registry.system("Discovery.burn"));
    IO.println("burn reads " + burn.reads() + " and writes " + burn.writes());
  }
}

/* Output:
 * dev.gatun.examples.components.Discovery.Burner requires [Fuel]
 * Fuel[litres=60.0]
 * burn reads [Burner] and writes [Fuel]
 */
