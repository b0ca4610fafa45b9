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
    IO.println(SystemAccess.of(registry.system("Discovery.burn")));
  }
}

/* Output:
 * dev.gatun.examples.components.Discovery.Burner requires [Fuel]
 * Fuel[litres=60.0]
 * SystemAccess[reads=[Burner], writes=[Fuel], resourcesRead=[], resourcesWritten=[], eventsRead=[], eventsSent=[], exclusive=false]
 */
