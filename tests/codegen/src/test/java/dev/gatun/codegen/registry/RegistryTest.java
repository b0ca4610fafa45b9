package dev.gatun.codegen.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.memory.Field;
import dev.gatun.registry.Registry;
import dev.gatun.schedule.SystemAccess;
import dev.gatun.system.Time;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RegistryTest extends Builds {
  @Test
  void describesEachType() throws IOException {
    Registry registry =
        discover(
            javac("classes")
                .build(
                    source(
                        "game",
                        """
                        class Game {
                          @Component record Armour(byte grade) {}
                          @Component(stableId = 42, requires = Armour.class) record Health(int points, double rate) {
                            @Default static Health full() { return new Health(100, 0.5); }
                          }
                          @Resource record Gravity(float pull) {
                            @Default static Gravity moon() { return new Gravity(1.5f); }
                          }
                          @Resource record Score() {}
                        }
                        """)));

    ComponentType<?> health = registry.component("game.Game.Health");
    assertThat(registry.findById(42)).containsSame(health);
    assertThat(health.layout().fields()).map(Field::offset).containsExactly(0, 8);
    assertThat(health.newDefault().orElseThrow()).hasToString("Health[points=100, rate=0.5]");
    assertThat(health.requirements()).containsExactly(registry.component("Armour"));
    assertThat(registry.newDefault(registry.resource("Gravity")).orElseThrow())
        .hasToString("Gravity[pull=1.5]");
    assertThat(registry.newDefault(registry.resource("Score"))).isEmpty();
    assertThat(registry.component("Disabled").valueClass()).isEqualTo(Disabled.class);
  }

  @Test
  void describesTheAccessOfASystem() throws IOException {
    String game =
        """
        class Game {
          @Component record Position(float x) {}
          @Component record Velocity(float x) {}
          @Event record Hit() {}
          @Each static void move(PositionMut p, VelocityLookup v, Time time, Events.Writer<Hit> hits) {}
        }
        """;
    Registry registry = discover(javac("classes").build(source("game", game)));

    SystemAccess access = registry.access("Game.move");
    assertThat(access.writes()).containsExactly(registry.component("Position"));
    assertThat(access.reads()).containsExactly(registry.component("Velocity"));
    assertThat(access.eventsSent()).containsExactly(registry.event("Hit"));
    assertThat(access.resourcesRead()).containsExactly(Time.class);
  }

  @Test
  void aShortNameWorksWhereItIsUnique() throws IOException {
    Registry registry =
        discover(
            javac("classes")
                .build(
                    source("a", "@Component record Mass() {}"),
                    source("b", "@Component record Mass() {}"),
                    source("b", "@Component record BioMass() {}"),
                    source("b", "class Physics { @Once static void move() {} }")));

    assertThat(registry.component("b.Mass").name()).isEqualTo("b.Mass");
    assertThat(registry.component("BioMass").name()).isEqualTo("b.BioMass");
    assertThat(registry.system("move")).isSameAs(registry.system("b.Physics.move"));
    assertThatThrownBy(() -> registry.component("Mass"))
        .hasMessageContainingAll("E204", "fits a.Mass and b.Mass.");
    assertThatThrownBy(() -> registry.component("c.biomass"))
        .hasMessageContainingAll("E204", "Use b.BioMass");
    assertThatThrownBy(() -> registry.event("Mass")).hasMessageContaining("No event is named Mass");
    assertThatThrownBy(() -> registry.archetype("")).hasMessageContaining("E204");
  }

  @Test
  void idsThatCollideAcrossJars() throws IOException {
    Path one = javac("one").build(source("a", "@Component(stableId = 7) record Mass() {}"));
    Path two = javac("two").build(source("b", "@Archetype(stableId = 7) record Rock() {}"));

    assertThatThrownBy(() -> discover(one, two))
        .hasMessageContainingAll("E203", "a.Mass and b.Rock", "7");
  }

  @Test
  void severalLoaders() throws IOException {
    Path one = javac("one").build(source("a", "@Component record Mass() {}"));
    Path two = javac("two").build(source("b", "@Component record Heat() {}"));

    assertThat(names(Registry.discover(loader(two), loader(one))))
        .containsExactly("a.Mass", "b.Heat");
    assertThatThrownBy(() -> Registry.discover(loader(one), loader(one)))
        .hasMessageContainingAll("E203", "Two class loaders", "a.Mass");
  }

  @Test
  void theDefaultSearchSeesTheClassPath() {
    assertThat(Registry.discover().archetype("Samples.Outer").components())
        .hasToString("[Notes, Watched, Marked, Sparse]");
  }
}
