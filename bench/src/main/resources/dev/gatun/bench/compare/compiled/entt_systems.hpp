// EnTT in the jobs that are made of systems: the game's frame, and changes from within loops.
#pragma once
#include "entt_suite.hpp"
#include "game.h"

// One group owns all components, so each system walks plain arrays.
struct Frame : Trial {
  struct Timer {
    uint32_t ticks;
    uint8_t due;
  };
  struct Dice {
    uint32_t seed;
    uint8_t roll;
  };
  struct Mind {
    uint8_t mood;
  };
  struct Life {
    int8_t health;
    uint8_t weak;
  };
  struct Place {
    float x, y;
  };
  struct Pace {
    float x, y;
  };
  using Heat = std::array<uint32_t, SIDE * SIDE>;

  int64_t ticksDone = 0;

  auto units() { return world.group<Timer, Dice, Mind, Life, Place, Pace>(); }

  explicit Frame(int entities) : Trial(entities) {
    world.ctx().emplace<Heat>();
    reserve<Timer, Dice, Mind, Life, Place, Pace>();
    for (int i = 0; i < entities; i++) {
      start unit = start_of(i);
      auto entity = world.create();
      world.emplace<Timer>(entity, Timer{unit.ticks, false});
      world.emplace<Dice>(entity, Dice{unit.seed, 0});
      world.emplace<Mind>(entity, Mind{IDLE});
      world.emplace<Life>(entity, Life{FULL_HEALTH, false});
      world.emplace<Place>(entity, unit.x, unit.y);
      world.emplace<Pace>(entity, unit.vx, unit.vy);
    }
  }

  void run() override {
    auto all = units();
    eachByPage<Timer>(all, [](Timer &timer) {
      timer.ticks = next_ticks(timer.ticks);
      timer.due = timer.ticks == 0;
    });
    eachByPage<Dice>(all, [](Dice &dice) {
      dice.seed = next_seed(dice.seed);
      dice.roll = roll_of(dice.seed);
    });
    eachByPage<Mind, Timer, Dice, Life>(all, [](Mind &mind, Timer &timer, Dice &dice, Life &life) {
      mind.mood = next_mood(mind.mood, timer.due, dice.roll, life.weak);
    });
    eachByPage<Life, Dice, Mind>(all, [](Life &life, Dice &dice, Mind &mind) {
      life.health = next_health(life.health, dice.roll, mind.mood);
      life.weak = life.health < WEAK;
    });
    eachByPage<Place, Pace, Mind>(all, [](Place &place, Pace &pace, Mind &mind) {
      place.x = next_place(place.x, pace.x, mind.mood);
      place.y = next_place(place.y, pace.y, mind.mood);
    });
    Heat &heat = world.ctx().get<Heat>();
    eachByPage<Place>(all, [&](Place &place) { heat[cell_of(place.x, place.y)]++; });
    ticksDone++;
  }

  Report report() override {
    int64_t sum = hash_of(world.ctx().get<Heat>().data(), SIDE * SIDE);
    units().each([&](Timer &timer, Dice &dice, Mind &mind, Life &life, Place &place, Pace &) {
      sum += hash_of_unit(timer.ticks, timer.due, dice.seed, dice.roll, mind.mood, life.health,
                          life.weak, place.x, place.y);
    });
    Report digits(6);
    report_sum(double(sum), digits.data());
    return digits;
  }

  Report runAndReport() override {
    while (ticksDone < TICKS) run();
    return report();
  }
};

// A million nests and their bodies are too many for the default entity. This one is no larger.
enum class Id : uint32_t {};

struct IdTraits {
  using value_type = Id;
  using entity_type = uint32_t;
  using version_type = uint16_t;
  static constexpr entity_type entity_mask = 0x3FFFFF, version_mask = 0x3FF;
};

template <>
struct entt::entt_traits<Id> : basic_entt_traits<IdTraits> {
  static constexpr size_t page_size = ENTT_SPARSE_PAGE;
};

// EnTT has no commands: a loop may create entities, and change the one that it is at.
struct SystemChanges : Trial {
  using Nest = Bare<Value<0>>;
  entt::basic_registry<Id> nests;

  explicit SystemChanges(int entities) : Trial(0) {
    for (int i = 0; i < entities; i++) nests.emplace<Nest>(nests.create(), Nest{float(i)});
    spawn_bodies();
  }

  void spawn_bodies() {
    auto &positions = nests.storage<BarePosition>();
    auto &velocities = nests.storage<BareVelocity>();
    nests.view<Nest>().each([&](const Nest &nest) {
      Id entity = nests.create();
      positions.emplace(entity, BarePosition{nest.value, 1, 2});
      velocities.emplace(entity, BareVelocity{3, 4, 5});
    });
  }

  void despawn_bodies() {
    for (Id entity : nests.view<BarePosition>()) nests.destroy(entity);
  }
};

struct SystemSpawn : SystemChanges {
  using SystemChanges::SystemChanges;
  void prepare() override { despawn_bodies(); }
  void run() override { spawn_bodies(); }

  Report report() override {
    Report numbers;
    for (auto [entity, p, v] : nests.view<BarePosition, BareVelocity>().each()) {
      numbers.insert(numbers.end(), {p.x, p.y, p.z, v.x, v.y, v.z});
    }
    return sorted(numbers);
  }

  Report runAndReport() override {
    prepare();
    return Trial::runAndReport();
  }
};

struct SystemAddRemove : SystemChanges {
  using SystemChanges::SystemChanges;
  entt::storage_for_t<BareHealth, Id> &health = nests.storage<BareHealth>();

  void gain() {
    nests.view<BarePosition>(entt::exclude<BareHealth>).each([&](Id entity, BarePosition &) {
      health.emplace(entity, BareHealth{1});
    });
  }

  void lose() {
    for (Id entity : nests.view<BareHealth>()) health.erase(entity);
  }

  void run() override {
    gain();
    lose();
  }

  Report report() override {
    int total = 0;
    for (auto &held : health) total += held.points;
    return {float(total)};
  }

  Report runAndReport() override {
    gain();
    float between = report()[0];
    lose();
    return {between, report()[0]};
  }
};

struct SystemDespawn : SystemChanges {
  using SystemChanges::SystemChanges;
  void prepare() override { spawn_bodies(); }
  void run() override { despawn_bodies(); }
  Report report() override { return {float(nests.storage<BarePosition>().size())}; }

  Report runAndReport() override {
    float before = report()[0];
    run();
    return {before, report()[0]};
  }
};
