// EnTT on a million entities. Iteration uses an owning group. The other jobs use the bare storages,
// reserved beforehand, since a group would slow them.
#pragma once
#include <algorithm>
#include <concepts>
#include <entt/entity/registry.hpp>
#include <vector>

#include "kernels.h"
#include "peer.h"

struct Position : vec3 {};
struct Velocity : vec3 {};
struct Health {
  int points;
};

// Groups need a storage's signals. These types are in none, and so do without their cost.
struct BarePosition : vec3 {};
struct BareVelocity : vec3 {};

template <typename Type>
concept Bare = std::same_as<Type, BarePosition> || std::same_as<Type, BareVelocity> ||
               std::same_as<Type, Health> || std::same_as<Type, entt::entity>;

template <Bare Type, typename Entity, typename Allocator>
struct entt::storage_type<Type, Entity, Allocator> {
  using type = basic_storage<Type, Entity, Allocator>;
};

using Report = std::vector<float>;

// EnTT's default entity has room for 1,048,575 at once, which is enough.
struct Trial {
  entt::registry world;
  std::vector<entt::entity> ids;

  explicit Trial(int entities) : ids(entities) {}
  virtual ~Trial() = default;
  virtual void prepare() {}
  virtual void run() = 0;
  virtual Report report() = 0;

  virtual Report runAndReport() {
    run();
    return report();
  }

  void spawnAll() {
    auto &entities = world.storage<entt::entity>();
    auto &positions = world.storage<BarePosition>();
    auto &velocities = world.storage<BareVelocity>();
    entities.reserve(ids.size());
    positions.reserve(ids.size());
    velocities.reserve(ids.size());
    for (size_t i = 0; i < ids.size(); i++) {
      auto entity = ids[i] = world.create();
      positions.emplace(entity, BarePosition{{float(i), 1, 2}});
      velocities.emplace(entity, BareVelocity{{3, 4, 5}});
    }
  }

  template <typename P, typename V>
  Report particles() {
    Report numbers;
    for (auto entity : ids) {
      auto [p, v] = world.get<P, V>(entity);
      numbers.insert(numbers.end(), {p.x, p.y, p.z, v.x, v.y, v.z});
    }
    return numbers;
  }
};

template <auto kernel>
struct Motion : Trial {
  Motion(int entities, const float *start) : Trial(entities) {
    world.group<Position, Velocity>();
    for (auto &entity : ids) {
      entity = world.create();
      world.emplace<Position>(entity, Position{{start[0], start[1], start[2]}});
      world.emplace<Velocity>(entity, Velocity{{start[3], start[4], start[5]}});
      start += 6;
    }
  }

  void run() override {
    world.group<Position, Velocity>().each([](Position &p, Velocity &v) { kernel(&p, &v); });
  }

  Report report() override { return particles<Position, Velocity>(); }
};

struct Spawn : Trial {
  using Trial::Trial;
  void prepare() override { world = {}; }
  void run() override { spawnAll(); }
  Report report() override { return particles<BarePosition, BareVelocity>(); }
};

struct SpawnBulk : Spawn {
  using Spawn::Spawn;

  void run() override {
    world.create(ids.begin(), ids.end());
    world.insert(ids.begin(), ids.end(), BarePosition{{0, 1, 2}});
    world.insert(ids.begin(), ids.end(), BareVelocity{{3, 4, 5}});
    auto &positions = world.storage<BarePosition>();
    float x = 0;
    std::for_each(positions.rbegin(), positions.rend(), [&](BarePosition &p) { p.x = x++; });
  }
};

struct Despawn : Trial {
  using Trial::Trial;

  void prepare() override {
    world = {};
    spawnAll();
  }

  void run() override {
    for (auto entity : ids) world.destroy(entity);
  }

  Report report() override {
    return {float(std::count_if(ids.begin(), ids.end(), [&](auto e) { return world.valid(e); }))};
  }

  Report runAndReport() override {
    prepare();
    float before = report()[0];
    run();
    return {before, report()[0]};
  }
};

struct AddRemove : Trial {
  entt::storage_for_t<Health> &health = world.storage<Health>();

  explicit AddRemove(int entities) : Trial(entities) { spawnAll(); }

  virtual void add() {
    for (auto entity : ids) health.emplace(entity, 1);
  }

  virtual void remove() {
    for (auto entity : ids) health.erase(entity);
  }

  void run() override {
    add();
    remove();
  }

  Report report() override {
    int total = 0;
    for (auto entity : ids) total += health.contains(entity) ? health.get(entity).points : 0;
    return {float(total)};
  }

  Report runAndReport() override {
    add();
    float between = report()[0];
    remove();
    return {between, report()[0]};
  }
};

struct AddRemoveBulk : AddRemove {
  using AddRemove::AddRemove;
  void add() override { health.insert(ids.begin(), ids.end(), Health{1}); }
  void remove() override { health.clear(); }
};

struct RandomRead : Trial {
  std::vector<entt::entity> shuffled;
  double sum = 0;

  RandomRead(int entities, const int *order) : Trial(entities) {
    spawnAll();
    for (int i = 0; i < entities; i++) shuffled.push_back(ids[order[i]]);
  }

  void run() override {
    const auto &positions = world.storage<BarePosition>();
    double total = 0;
    for (auto entity : shuffled) {
      const auto &p = positions.get(entity);
      total += p.x + p.y + p.z;
    }
    sum = total;
  }

  Report report() override {
    Report digits(6);
    report_sum(sum, digits.data());
    return digits;
  }
};
