// EnTT in the suite of small jobs.
#pragma once
#include <array>
#include <cstring>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <thread>
#include <type_traits>
#include <utility>

#include "entt_trials.hpp"

struct Rotation : vec3 {};

// Column-major, as JOML's.
struct Transform {
  std::array<float, 16> m{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
};

template <int kind>
struct Value {
  float value;
};

inline Report sorted(Report numbers) {
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

// Each component is a Held<Type>: bare, or else as it is.
template <template <typename> typename Held>
struct Things : Spawn {
  using T = Held<Transform>;
  using P = Held<Position>;
  using R = Held<Rotation>;
  using V = Held<Velocity>;
  using Spawn::Spawn;

  void fill() {
    reserve<T, P, R, V>();
    world.create(ids.begin(), ids.end());
    world.insert<T>(ids.begin(), ids.end());
    world.insert<P>(ids.begin(), ids.end());
    world.insert(ids.begin(), ids.end(), R{2, 0, 0});
    world.insert(ids.begin(), ids.end(), V{3, 4, 5});
    float x = 0;
    for (auto &p : world.storage<P>()) p.x = x++;
  }

  Report report() override { return summaries(world); }

  static Report summaries(entt::registry &registry) {
    Report numbers;
    for (auto [entity, t, p, r, v] : registry.view<T, P, R, V>().each()) {
      float trace = t.m[0] + t.m[5] + t.m[10] + t.m[15];
      numbers.insert(numbers.end(), {trace, p.x + p.y + p.z, r.x, v.x});
    }
    return sorted(numbers);
  }
};

using GroupedThings = Things<std::type_identity_t>;

struct Insert : Things<Bare> {
  using Things::Things;

  void run() override {
    reserve<T, P, R, V>();
    auto &transforms = world.storage<T>();
    auto &positions = world.storage<P>();
    auto &rotations = world.storage<R>();
    auto &velocities = world.storage<V>();
    for (size_t i = 0; i < ids.size(); i++) {
      auto entity = world.create();
      transforms.emplace(entity);
      positions.emplace(entity, P{float(i), 0, 0});
      rotations.emplace(entity, R{2, 0, 0});
      velocities.emplace(entity, V{3, 4, 5});
    }
  }
};

struct InsertBulk : Things<Bare> {
  using Things::Things;
  void run() override { fill(); }
};

struct Iterate : GroupedThings {
  explicit Iterate(int entities) : Things(entities) { fill(); }

  void run() override {
    eachByPage<P, V>(world.group<P, V>(), [](P &p, const V &v) {
      p.x += v.x;
      p.y += v.y;
      p.z += v.z;
    });
  }
};

struct Fragmented : Trial {
  static constexpr int TABLES = 26;
  using Data = Value<-1>;
  entt::storage_for_t<Data> &data = world.storage<Data>();
  decltype(world.group<Data>()) all = world.group<Data>();

  explicit Fragmented(int entities) : Trial(entities) {
    for (int i = 0; i < entities; i++) {
      auto entity = world.create();
      data.emplace(entity, float(i));
      // A named storage stands for a component type of its own.
      world.storage<Value<0>>(i % TABLES).emplace(entity);
    }
  }

  void run() override {
    eachByPage<Data>(all, [](Data &d) { d.value *= 2; });
  }

  Report report() override {
    Report numbers;
    for (auto &d : data) numbers.push_back(d.value);
    return sorted(numbers);
  }
};

// EnTT has no scheduler, and these systems are too short to pay for starting threads.
struct Swaps : Trial {
  using A = Value<1>;
  using B = Value<2>;
  using C = Value<3>;
  using D = Value<4>;
  using E = Value<5>;

  explicit Swaps(int entities) : Trial(entities) {
    for (int i = 0; i < entities; i++) {
      auto entity = world.create();
      int table = i / (entities / 4);
      world.emplace<A>(entity, 1.0f);
      world.emplace<B>(entity, 2.0f);
      if (table > 0) world.emplace<C>(entity, 3.0f);
      if (table == 2) world.emplace<D>(entity, 4.0f);
      if (table == 3) world.emplace<E>(entity, 5.0f);
    }
  }

  void run() override {
    auto swap = [](auto &one, auto &other) { std::swap(one.value, other.value); };
    eachByPage<A, B>(world.group<A, B>(), swap);
    eachByPage<C, D>(world.group<C, D>(), swap);
    // Only one group may own C.
    world.group<E>(entt::get<C>).each(swap);
  }

  Report report() override {
    Report numbers;
    auto add = [&](auto &storage) {
      size_t start = numbers.size();
      for (auto &held : storage) numbers.push_back(held.value);
      std::sort(numbers.begin() + start, numbers.end());
    };
    add(world.storage<A>());
    add(world.storage<B>());
    add(world.storage<C>());
    add(world.storage<D>());
    add(world.storage<E>());
    return numbers;
  }
};

// By the Laplace expansion along the first two columns.
inline Transform inverse(const Transform &t) {
  const auto &m = t.m;
  auto minor2 = [&](int first, int i, int j) {
    return m[first + i] * m[first + 4 + j] - m[first + j] * m[first + 4 + i];
  };
  float s0 = minor2(0, 0, 1), s1 = minor2(0, 0, 2), s2 = minor2(0, 0, 3);
  float s3 = minor2(0, 1, 2), s4 = minor2(0, 1, 3), s5 = minor2(0, 2, 3);
  float c0 = minor2(8, 0, 1), c1 = minor2(8, 0, 2), c2 = minor2(8, 0, 3);
  float c3 = minor2(8, 1, 2), c4 = minor2(8, 1, 3), c5 = minor2(8, 2, 3);
  float scale = 1 / (s0 * c5 - s1 * c4 + s2 * c3 + s3 * c2 - s4 * c1 + s5 * c0);
  Transform result{{
      m[5] * c5 - m[6] * c4 + m[7] * c3, -m[1] * c5 + m[2] * c4 - m[3] * c3,
      m[13] * s5 - m[14] * s4 + m[15] * s3, -m[9] * s5 + m[10] * s4 - m[11] * s3,
      -m[4] * c5 + m[6] * c2 - m[7] * c1, m[0] * c5 - m[2] * c2 + m[3] * c1,
      -m[12] * s5 + m[14] * s2 - m[15] * s1, m[8] * s5 - m[10] * s2 + m[11] * s1,
      m[4] * c4 - m[5] * c2 + m[7] * c0, -m[0] * c4 + m[1] * c2 - m[3] * c0,
      m[12] * s4 - m[13] * s2 + m[15] * s0, -m[8] * s4 + m[9] * s2 - m[11] * s0,
      -m[4] * c3 + m[5] * c1 - m[6] * c0, m[0] * c3 - m[1] * c1 + m[2] * c0,
      -m[12] * s3 + m[13] * s1 - m[14] * s0, m[8] * s3 - m[9] * s1 + m[10] * s0,
  }};
  for (float &element : result.m) element *= scale;
  return result;
}

struct Heavy : GroupedThings {
  static constexpr int INVERSIONS = 100;

  explicit Heavy(int entities) : Things(entities) {
    fill();
    float cosine = cosf(1.2f), sine = sinf(1.2f);
    world.group<Transform, Position>().each([&](Transform &t, Position &p) {
      t.m[0] = t.m[5] = cosine;
      t.m[1] = sine;
      t.m[4] = -sine;
      p.x = 1;
    });
  }

  void run() override {
    auto group = world.group<Transform, Position>();
    size_t threads = std::max(1u, std::thread::hardware_concurrency());
    auto work = [&](size_t part) {
      for (size_t i = group.size() * part / threads; i < group.size() * (part + 1) / threads; i++) {
        auto [t, p] = group.get<Transform, Position>(group[i]);
        Transform now = t;
        for (int round = 1; round < INVERSIONS; round++) now = inverse(now);
        t = inverse(now);
        const auto &m = now.m;
        p = {{m[0] * p.x + m[4] * p.y + m[8] * p.z, m[1] * p.x + m[5] * p.y + m[9] * p.z,
              m[2] * p.x + m[6] * p.y + m[10] * p.z}};
      }
    };
    std::vector<std::thread> helpers;
    for (size_t part = 1; part < threads; part++) helpers.emplace_back(work, part);
    work(0);
    for (auto &helper : helpers) helper.join();
  }

  Report report() override {
    Report numbers;
    for (auto &p : world.storage<Position>()) numbers.insert(numbers.end(), {p.x, p.y, p.z});
    return sorted(numbers);
  }
};

struct SaveLoad : Things<Bare> {
  std::vector<char> bytes;
  entt::registry loaded;

  explicit SaveLoad(int entities) : Things(entities) { fill(); }

  void run() override {
    bytes.clear();
    auto write = [&](const auto &value) {
      auto start = reinterpret_cast<const char *>(&value);
      bytes.insert(bytes.end(), start, start + sizeof value);
    };
    transfer(entt::snapshot{world}, write);
    const char *next = bytes.data();
    auto read = [&](auto &value) {
      std::memcpy(static_cast<void *>(&value), next, sizeof value);
      next += sizeof value;
    };
    loaded = {};
    transfer(entt::snapshot_loader{loaded}, read);
  }

  static void transfer(auto &&snapshot, auto &archive) {
    snapshot.template get<entt::entity>(archive)
        .template get<T>(archive)
        .template get<P>(archive)
        .template get<R>(archive)
        .template get<V>(archive);
  }

  Report report() override { return summaries(loaded); }
};
