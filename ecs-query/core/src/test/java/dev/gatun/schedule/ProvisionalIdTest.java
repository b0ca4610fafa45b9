package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static dev.gatun.schedule.Fixtures.eager;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.component.Event;
import dev.gatun.component.Length;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.schedule.Fixtures.Asleep;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Link;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.system.EachChunk;
import dev.gatun.system.Once;
import dev.gatun.system.Phase;
import dev.gatun.system.SimdMode;
import dev.gatun.world.ResourceMut;
import dev.gatun.world.World;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongBiFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProvisionalIdTest {
  @Component
  record Pet(@EntityId long owner) {}

  @Component
  record Owner(int age, @EntityId long pet) {}

  @Component(storage = Storage.PACKED, tracked = true)
  @SuppressWarnings("ArrayRecordComponent")
  record Kennel(byte size, @EntityId @Length(3) long[] pets) {}

  @Component(storage = Storage.SPARSE)
  record Leash(@EntityId long pet) {}

  record Page(@EntityId long pet) {}

  @Component(storage = Storage.HEAP)
  record Album(List<Page> pages) {}

  @Component(storage = Storage.HEAP)
  record Litter(@EntityId List<Long> pets) {}

  @Component
  record Sitter(@EntityId long pet) {}

  @Event
  record Adopted(@EntityId long pet) {}

  static final class Adopting {
    private Adopting() {}

    @Each
    static void bySetter(@EntityId long self, OwnerMut owner, Commands commands) {
      owner.pet(commands.spawn(new Pet(self)));
    }

    @Each
    static void byRecord(@EntityId long self, OwnerMut owner, Commands commands) {
      owner.set(new Owner(1, commands.spawnChild(self, new Pet(self))));
    }

    @Each
    static void byLookup(LinkRef link, OwnerLookup.Mut owners, Commands commands) {
      owners.moveTo(link.other());
      owners.pet(commands.spawn(new Pet(link.other())));
    }

    @Each
    static void atAnEnd(LinkRef link, @At("other") OwnerMut owner, Commands commands) {
      owner.pet(commands.spawn(new Pet(link.other())));
    }

    @EachChunk
    static void byColumn(Chunk chunk, OwnerColumns.Mut owners, Commands commands) {
      for (int row = 0; row < chunk.size(); row++) {
        long pet = commands.spawn(new Pet(chunk.entity(row)));
        owners.pet().setAtIndex(ValueLayout.JAVA_LONG, row, pet);
      }
    }

    @Each
    static void inAnArray(@EntityId long self, KennelMut kennel, Commands commands) {
      kennel.pets(2, commands.spawn(new Pet(self)));
      commands.add(self, new Asleep());
    }

    @Each
    static void sparse(@EntityId long self, LeashMut leash, Commands commands) {
      leash.pet(commands.spawn(new Pet(self)));
    }

    @Each
    static void onTheHeap(@EntityId long self, AlbumMut album, Commands commands) {
      album.set(new Album(List.of(new Page(commands.spawn(new Pet(self))))));
    }

    @Each
    static void onTheHeapByCommand(@EntityId long self, OwnerRef owner, Commands commands) {
      commands.set(self, new Album(List.of(new Page(commands.spawn(new Pet(self))))));
    }

    @Each
    static void inPlace(LitterRef litter, Commands commands) {
      litter.get().pets().add(commands.spawn());
    }

    @Once
    static void exclusively(Query<LitterRef> litters, World world, Commands commands) {
      litters.single().get().pets().add(commands.spawn());
      world.setResource(new Page(commands.spawn()));
    }

    @Once
    static void byTheWorldsCommands(Query<LitterRef> litters, World world) {
      litters.single().get().pets().add(world.commands().spawn());
    }

    @Once
    static void tellTheWorld(Query<OwnerRef> owners, ResourceMut<Page> page) {
      page.set(new Page(owners.single().pet()));
    }

    @Each
    static void tellTheSitter(OwnerRef owner, SitterMut sitter) {
      sitter.pet(owner.pet());
    }

    @Each
    static void leashByCommand(@EntityId long self, OwnerRef owner, Commands commands) {
      commands.set(self, new Leash(owner.pet()));
      commands.add(owner.pet(), new Level(1));
    }
  }

  record Route(ToLongBiFunction<World, Long> pet, List<SystemDescriptor> systems) {
    Route(ToLongBiFunction<World, Long> pet, SystemDescriptor... systems) {
      this(pet, List.of(systems));
    }

    @Override
    public String toString() {
      return systems.toString();
    }
  }

  @AutoClose private final World world = World.create();

  static Stream<Route> routes() {
    ToLongBiFunction<World, Long> ofOwner = (world, e) -> world.get(e, Owner.class).pet();
    ToLongBiFunction<World, Long> ofLeash = (world, e) -> world.get(e, Leash.class).pet();
    ToLongBiFunction<World, Long> ofAlbum =
        (world, e) -> world.get(e, Album.class).pages().getFirst().pet();
    return Stream.of(
        new Route(ofOwner, AdoptingSystems.BY_SETTER),
        new Route(ofOwner, AdoptingSystems.BY_RECORD),
        new Route(ofOwner, AdoptingSystems.BY_LOOKUP),
        new Route(ofOwner, AdoptingSystems.AT_AN_END),
        new Route(ofOwner, AdoptingSystems.BY_COLUMN),
        new Route((world, e) -> world.get(e, Kennel.class).pets()[2], AdoptingSystems.IN_AN_ARRAY),
        new Route(ofLeash, AdoptingSystems.SPARSE),
        new Route(ofAlbum, AdoptingSystems.ON_THE_HEAP),
        new Route(ofAlbum, AdoptingSystems.ON_THE_HEAP_BY_COMMAND),
        new Route(
            (world, e) -> world.get(e, Sitter.class).pet(),
            AdoptingSystems.BY_SETTER,
            AdoptingSystems.TELL_THE_SITTER),
        new Route(ofLeash, AdoptingSystems.BY_SETTER, AdoptingSystems.LEASH_BY_COMMAND));
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aStoredIdBecomesTheRealOneOnAnyNumberOfThreads(Route route) {
    assertThat(adopt(route, 4, SimdMode.AUTO)).isEqualTo(adopt(route, 1, SimdMode.OFF));
  }

  @Test
  void observersAndCopiesGetTheRealId() {
    long owner = spawnOwner(world);
    List<Long> seen = new ArrayList<>();
    world
        .observe(Pet.class)
        .onAdd((pet, _) -> seen.addAll(List.of(pet, world.get(owner, Owner.class).pet())));
    SystemSpec twin =
        SystemSpec.builder("twin").once(context -> context.commands().copy(owner, new Asleep()));
    try (Schedule schedule = eager(world, 1).add(twin).add(AdoptingSystems.BY_SETTER).build()) {
      schedule.tick(1);
    }

    long pet = world.get(owner, Owner.class).pet();
    assertThat(seen).containsExactly(pet, pet);
    List<Long> pets = new ArrayList<>();
    world.query(OwnerRef.class).forEach(each -> pets.add(each.pet()));
    assertThat(pets).containsExactly(pet, pet);
  }

  @Test
  void theIdOfASpawnThatIsSkippedOrDroppedBecomesNone() {
    long owner = spawnOwner(world);
    long dead = world.spawn();
    world.despawn(dead);
    SystemSpec unlucky =
        SystemSpec.builder("unlucky")
            .each(
                QuerySpec.builder().write(Owner.class).build(),
                (row, context) -> row.set(new Owner(1, context.commands().spawnChild(dead))));
    SystemSpec failing =
        SystemSpec.builder("failing")
            .each(
                QuerySpec.builder().write(Leash.class).read(Owner.class).build(),
                (row, context) -> {
                  row.set(new Leash(context.commands().spawn()));
                  throw new IllegalStateException("tangled");
                });
    try (Schedule schedule = eager(world, 2).add(unlucky).add(failing).build()) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1));
    }

    assertThat(world.get(owner, Owner.class)).isEqualTo(new Owner(1, Entities.NONE));
    assertThat(world.get(owner, Leash.class)).isEqualTo(new Leash(Entities.NONE));
  }

  @Test
  void aLaterWriteIsKeptAndTheRealIdIsAChange() {
    long kept = spawnOwner(world);
    long replaced = spawnOwner(world);
    Query<Row> changed = world.query(QuerySpec.builder().changed(Kennel.class).build());
    long pet = world.commands().spawn();
    world.set(kept, new Kennel((byte) 1, new long[] {pet, kept, pet}));
    world.view(replaced, OwnerMut.class).pet(pet);
    world.view(replaced, OwnerMut.class).pet(kept);
    changed.forEach(_ -> {});
    world.flush();

    long[] pets = world.get(kept, Kennel.class).pets();
    assertThat(world.isAlive(pets[0])).isTrue();
    assertThat(pets).containsExactly(pets[0], kept, pets[0]);
    assertThat(world.get(replaced, Owner.class).pet()).isEqualTo(kept);
    assertThat(changed.count()).isOne();
  }

  @Test
  void theWorldsOwnIdsAreResolvedFromLoopsAndObservers() {
    long owner = spawnOwner(world);
    world
        .observe(Pet.class)
        .onAdd((_, _) -> world.set(owner, new Leash(world.commands().spawn(new Level(7)))));
    for (int round = 0; round < 3; round++) {
      world.query(OwnerMut.class).forEach(each -> each.pet(world.commands().spawn(new Pet(owner))));
      world.flush();

      assertThat(world.has(world.get(owner, Owner.class).pet(), Pet.class)).isTrue();
      assertThat(world.has(world.get(owner, Leash.class).pet(), Level.class)).isTrue();
    }
  }

  @Test
  void aResourceGetsTheRealIdAndMayPassItOn() {
    long owner = spawnOwner(world);
    SystemSpec choose =
        SystemSpec.builder("choose")
            .writesResource(Page.class)
            .once(context ->
                context.setResource(Page.class, new Page(context.commands().spawn(Level.class))));
    SystemSpec copy =
        SystemSpec.builder("copy")
            .readsResource(Page.class)
            .each(
                QuerySpec.builder().write(Leash.class).build(),
                (row, context) -> row.set(new Leash(context.resource(Page.class).pet())));
    world.setResource(new Page(Entities.NONE));
    try (Schedule schedule = eager(world, 2).add(choose).add(copy).build()) {
      schedule.tick(1);
    }

    long pet = world.resource(Page.class).pet();
    assertThat(world.has(pet, Level.class)).isTrue();
    assertThat(world.get(owner, Leash.class).pet()).isEqualTo(pet);
  }

  static Stream<SystemDescriptor> changesInPlace() {
    return Stream.of(
        AdoptingSystems.IN_PLACE,
        AdoptingSystems.EXCLUSIVELY,
        AdoptingSystems.BY_THE_WORLDS_COMMANDS);
  }

  @ParameterizedTest
  @MethodSource("changesInPlace")
  void aHeapValueThatIsChangedInPlaceGetsTheRealId(SystemDescriptor system) {
    long mother = world.spawn(new Litter(new ArrayList<>()));
    SystemSpec earlier = SystemSpec.builder("earlier").once(_ -> {}).inPhase(Phase.FIRST);
    try (Schedule schedule = eager(world, 1).add(earlier).add(system).build()) {
      schedule.tick(1);
      schedule.tick(1);
    }

    assertThat(world.get(mother, Litter.class).pets()).hasSize(2).allMatch(world::isAlive);
  }

  @Test
  void aResourceGetsTheRealIdWhoeverSetsIt() {
    world.setResource(new Page(world.commands().spawn(Level.class)));
    world.flush();
    assertThat(world.has(world.resource(Page.class).pet(), Level.class)).isTrue();

    long owner = spawnOwner(world);
    try (Schedule schedule =
        eager(world, 2)
            .add(AdoptingSystems.BY_SETTER)
            .add(AdoptingSystems.TELL_THE_WORLD)
            .build()) {
      schedule.tick(1);
    }
    assertThat(world.get(world.resource(Page.class).pet(), Pet.class)).isEqualTo(new Pet(owner));

    world.spawn(new Litter(new ArrayList<>()));
    try (Schedule schedule = eager(world, 2).add(AdoptingSystems.EXCLUSIVELY).build()) {
      schedule.tick(1);
    }
    assertThat(world.find(world.resource(Page.class).pet(), Pet.class)).isEmpty();
    assertThat(world.isAlive(world.resource(Page.class).pet())).isTrue();
  }

  @Test
  void anEventOrAnotherWorldRefusesOne() {
    long pet = world.commands().spawn();
    Events.Reader<Adopted> reader = world.reader(Adopted.class);
    assertFails(
        WorldError.FOREIGN_PROVISIONAL_ID,
        () -> world.writer(Adopted.class).send(new Adopted(pet)));
    assertThat(reader.pending()).isZero();

    try (World other = World.create()) {
      other.commands().spawn();
      assertFails(WorldError.FOREIGN_PROVISIONAL_ID, () -> other.commands().despawn(pet));
    }
  }

  private static long adopt(Route route, int threads, SimdMode simd) {
    try (World world = World.create()) {
      long[] owners = LongStream.range(0, 300).map(_ -> spawnOwner(world)).toArray();
      LongStream.of(owners).forEach(owner -> world.spawn(new Link(owner)));
      ScheduleBuilder builder = eager(world, threads).simd(simd);
      route.systems.forEach(builder::add);
      try (Schedule schedule = builder.build()) {
        for (int tick = 0; tick < 2; tick++) {
          schedule.tick(1);
          for (long owner : owners) {
            assertThat(world.get(route.pet.applyAsLong(world, owner), Pet.class))
                .isEqualTo(new Pet(owner));
          }
        }
      }
      assertThat(world.skippedCommands()).isZero();
      return world.stateHash();
    }
  }

  private static long spawnOwner(World world) {
    return world.spawn(Owner.class, Kennel.class, Leash.class, Sitter.class, new Album(List.of()));
  }
}
