#include <string_view>

#include "entt_systems.hpp"

static Trial *open(std::string_view name, int entities, const float *particles, const int *order) {
  if (name == "move") return new Motion<move>(entities, particles);
  if (name == "orbit") return new Motion<orbit>(entities, particles);
  if (name == "spawn") return new Spawn(entities);
  if (name == "spawn-bulk") return new SpawnBulk(entities);
  if (name == "despawn") return new Despawn(entities);
  // Other components cost EnTT nothing here, so one trial serves both.
  if (name == "add-remove" || name == "suite-add-remove") return new AddRemove(entities);
  if (name == "add-remove-query") return new AddRemoveBulk(entities);
  if (name == "spawn-commands") return new SystemSpawn(entities);
  if (name == "add-remove-commands") return new SystemAddRemove(entities);
  if (name == "despawn-commands") return new SystemDespawn(entities);
  if (name == "frame") return new Frame(entities);
  if (name == "random-read") return new RandomRead(entities, order);
  if (name == "suite-insert") return new Insert(entities);
  if (name == "suite-insert-bulk") return new InsertBulk(entities);
  if (name == "suite-iterate") return new Iterate(entities);
  if (name == "suite-fragmented") return new Fragmented(entities);
  if (name == "suite-schedule") return new Swaps(entities);
  if (name == "suite-heavy") return new Heavy(entities);
  if (name == "suite-save-load") return new SaveLoad(entities);
  return nullptr;
}

void *peer_open(const char *name, int entities, const float *particles, const int *shuffled) {
  return open(name, entities, particles, shuffled);
}

void peer_prepare(void *trial) { static_cast<Trial *>(trial)->prepare(); }

void peer_run(void *trial) { static_cast<Trial *>(trial)->run(); }

int64_t peer_run_and_report(void *trial, float *report) {
  Report numbers = static_cast<Trial *>(trial)->runAndReport();
  return std::copy(numbers.begin(), numbers.end(), report) - report;
}

void peer_close(void *trial) { delete static_cast<Trial *>(trial); }
