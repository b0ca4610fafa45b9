// EnTT on a million entities. Iteration uses an owning group. The other jobs use the bare storages,
// reserved beforehand, since a group would slow them.
#pragma once
#include <algorithm>
#include <entt/entity/registry.hpp>
#include <vector>

#include "kernels.h"
#include "peer.h"

struct Position : vec3 {};
struct Velocity : vec3 {};
struct Health {
  int points;
};

// Groups need a storage's signals. A bare component is in none, and so does without their cost.
template <typename Type>
struct Bare : Type {};

template <typename Type, typename Entity, typename Allocator>
struct entt::storage_type<Bare<Type>, Entity, Allocator> {
  using type = basic_storage<Bare<Type>, Entity, Allocator>;
};

template <typename Entity, typename Allocator>
struct entt::storage_type<Entity, Entity, Allocator> {
  using type = basic_storage<Entity, Entity, Allocator>;
};

using BarePosition = Bare<Position>;
using BareVelocity = Bare<Velocity>;
using BareHealth = Bare<Health>;

// A group's own each() finds the page of every element, which no compiler vectorizes. The storages
// that it owns begin with its entities in one order, so their pages can be walked as arrays.
template <typename... Owned>
void eachByPage(const auto &group, auto body) {
  constexpr size_t PAGE = ENTT_PACKED_PAGE;
  for (size_t first = 0, size = group.size(); first < size; first += PAGE) {
    [&, rows = std::min(PAGE, size - first)](Owned *__restrict... columns) {
      for (size_t row = 0; row < rows; row++) body(columns[row]...);
    }(group.template storage<Owned>()->raw()[first / PAGE]...);
  }
}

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

  template <typename... Types>
  void reserve() {
    world.storage<entt::entity>().reserve(ids.size());
    (world.storage<Types>().reserve(ids.size()), ...);
  }

  void spawnAll() {
    reserve<BarePosition, BareVelocity>();
    auto &positions = world.storage<BarePosition>();
    auto &velocities = world.storage<BareVelocity>();
    for (size_t i = 0; i < ids.size(); i++) {
      auto entity = ids[i] = world.create();
      positions.emplace(entity, BarePosition{float(i), 1, 2});
      velocities.emplace(entity, BareVelocity{3, 4, 5});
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
    eachByPage<Position, Velocity>(world.group<Position, Velocity>(),
                                   [](Position &p, Velocity &v) { kernel(&p, &v); });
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
    reserve<BarePosition, BareVelocity>();
    world.create(ids.begin(), ids.end());
    world.insert(ids.begin(), ids.end(), BarePosition{0, 1, 2});
    world.insert(ids.begin(), ids.end(), BareVelocity{3, 4, 5});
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
  entt::storage_for_t<BareHealth> &health = world.storage<BareHealth>();

  explicit AddRemove(int entities) : Trial(entities) { spawnAll(); }

  virtual void add() {
    for (auto entity : ids) health.emplace(entity, BareHealth{1});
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
  void add() override { health.insert(ids.begin(), ids.end(), BareHealth{1}); }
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
