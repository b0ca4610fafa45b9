/* Systems, observers, events and resources through libgatun. */
#include "check.h"

static gatun_component count_id, tally_id, ping_id;
static gatun_world *kept, *outer;

static gatun_status add(gatun_world *world, const char *name, uint32_t flags, gatun_system_fn callback,
                        void *user, const gatun_term *terms, size_t term_count) {
  gatun_system system = {sizeof system, flags, name, callback, user, terms, term_count, NULL, NULL, NULL};
  return gatun_add_system(world, &system);
}

/* Also a system that Java wraps: multiplies the kelvin of Heat by the user's number. */
gatun_status scale_heat(const gatun_run *run, void *user) {
  for (size_t c = 0; c < run->chunk_count; c++) {
    double *kelvin = run->chunks[c].columns[1];
    for (size_t i = 0; i < run->chunks[c].count; i++) kelvin[i] *= *(double *)user;
  }
  return GATUN_OK;
}

const char *test_c_and_java_systems_share_a_schedule(gatun_world *world) {
  gatun_component heat;
  gatun_entity entity;
  struct { int32_t steps; double kelvin; } value = {0, 1};
  double factor = 10;
  const char *before[] = {"Samples.warm", NULL};
  OK(gatun_component_type(world, "Heat", &heat));
  OK(gatun_spawn(world, &(gatun_value){heat, &value, sizeof value}, 1, &entity));
  OK(gatun_add_java_system(world, "Samples.warm"));
  gatun_system system = {sizeof system, GATUN_PARALLEL, "scale", scale_heat, &factor,
                         &(gatun_term){heat, GATUN_WRITE}, 1, before, NULL, "update"};
  OK(gatun_add_system(world, &system));
  CHECK(gatun_add_system(world, &system) != GATUN_OK && strstr(gatun_error(), "named scale already"));
  OK(gatun_tick(world, 1));
  OK(gatun_remove_system(world, "scale"));
  OK(gatun_tick(world, 1));
  OK(gatun_get(world, entity, heat, &value, sizeof value));
  CHECK(value.steps == 2 && value.kelvin == 12);
  return NULL;
}

static gatun_status cull(const gatun_run *run, void *user) {
  const int32_t *counts = run->chunks->columns[0];
  gatun_status status = GATUN_OK;
  (void)user;
  for (size_t i = 0; i < run->chunks->count && !status; i++) {
    if (counts[i] % 1000 != 0) continue;
    status = gatun_despawn(run->world, run->chunks->entities[i]);
    if (!status) status = gatun_send(run->world, ping_id, &counts[i], sizeof *counts);
  }
  return status;
}

/* Events must arrive in row order, so each is a thousand more than the one before. */
static gatun_status tally(const gatun_run *run, void *user) {
  int32_t ping, total;
  bool received;
  gatun_status status = gatun_resource(run->world, tally_id, &total, sizeof total);
  (void)user;
  while (!status && !(status = gatun_receive(run->world, ping_id, &ping, sizeof ping, &received, NULL)) && received) {
    total += ping == 1000 * total;
  }
  return status ? status : gatun_set_resource(run->world, tally_id, &total, sizeof total);
}

const char *test_a_parallel_system_defers_changes_and_sends_in_order(gatun_world *world) {
  static int32_t counts[100000];
  int32_t total = 0;
  size_t alive;
  for (int i = 0; i < 100000; i++) counts[i] = i;
  OK(gatun_define(world, "Count", "int n;", 0, &count_id));
  OK(gatun_define(world, "Tally", "int n;", GATUN_TRACKED, &tally_id));
  OK(gatun_define(world, "Ping", "int n;", GATUN_EVENT, &ping_id));
  FAILS(gatun_resource(world, tally_id, &total, sizeof total), 313, "Tally");
  OK(gatun_set_resource(world, tally_id, &total, sizeof total));
  OK(gatun_spawn_many(world, 100000, &(gatun_value){count_id, counts, sizeof counts}, 1, NULL));
  OK(add(world, "cull", GATUN_PARALLEL, cull, NULL, (gatun_term[]){{count_id, GATUN_READ}, {ping_id, GATUN_SEND}}, 2));
  OK(add(world, "tally", 0, tally, NULL, (gatun_term[]){{tally_id, GATUN_RESOURCE_WRITE}, {ping_id, GATUN_RECEIVE}}, 2));
  OK(gatun_tick(world, 1));
  OK(gatun_resource(world, tally_id, &total, sizeof total));
  OK(gatun_entity_count(world, &alive));
  CHECK(total == 100 && alive == 100000 - 100 + 1);
  return NULL;
}

static gatun_status misbehave(const gatun_run *run, void *user) {
  int32_t value;
  kept = run->world;
  switch (*(int *)user) {
    case 0: return gatun_fail("on purpose");
    case 1: return -7;
    case 2: return gatun_spawn(outer, NULL, 0, NULL);
    case 3: return gatun_get(run->world, run->chunks->entities[0], count_id, &value, sizeof value);
    case 4: return gatun_world_close(outer);
    default: return GATUN_OK;
  }
}

const char *test_a_failing_system_leaves_a_usable_world(gatun_world *world) {
  static const char *const causes[] = {"on purpose", "returned -7", "E307", "Add a lookup", "E307"};
  int how;
  outer = world;
  OK(gatun_define(world, "Count", "int n;", 0, &count_id));
  OK(gatun_spawn(world, &(gatun_value){count_id, NULL, 0}, 1, NULL));
  OK(add(world, "misbehave", 0, misbehave, &how, &(gatun_term){count_id, GATUN_READ}, 1));
  for (how = 0; how < 5; how++) {
    CHECK(gatun_tick(world, 1) != GATUN_OK && strstr(gatun_error(), "misbehave") && strstr(gatun_error(), causes[how]));
  }
  OK(gatun_tick(world, 1));
  FAILS(gatun_spawn(kept, NULL, 0, NULL), 309, "outside its call");
  FAILS(add(world, "null", 0, NULL, NULL, NULL, 0), GATUN_NULL_ARGUMENT, "callback");
  return NULL;
}

static gatun_status spawn_count(const gatun_run *run, void *user) {
  int32_t value = (int32_t)run->tick;
  return gatun_spawn(run->world, &(gatun_value){count_id, &value, sizeof value}, 1, user);
}

static gatun_status mirror(gatun_world *world, gatun_entity entity, const void *value, void *user) {
  return gatun_add(world, entity, *(gatun_component *)user, value, sizeof(int32_t));
}

const char *test_observers_and_exclusive_systems_change_the_world(gatun_world *world) {
  gatun_subscription *subscription;
  gatun_entity entity;
  int32_t value;
  OK(gatun_define(world, "Count", "int n;", 0, &count_id));
  OK(gatun_define(world, "Tally", "int n;", 0, &tally_id));
  OK(gatun_observe(world, count_id, GATUN_ON_ADD, mirror, &tally_id, &subscription));
  OK(add(world, "spawn", GATUN_EXCLUSIVE, spawn_count, &entity, NULL, 0));
  OK(gatun_tick(world, 1));
  OK(gatun_get(world, entity, tally_id, &value, sizeof value));
  CHECK(value == 1);
  OK(gatun_subscription_close(subscription));
  OK(gatun_tick(world, 1));
  FAILS(gatun_get(world, entity, tally_id, &value, sizeof value), GATUN_MISSING_COMPONENT, "Tally");
  return NULL;
}

static char logged[256];

static void keep_log(int32_t level, const char *message, void *user) {
  snprintf(user, sizeof logged, "%d %s", (int)level, message);
}

const char *test_warnings_reach_the_log(gatun_world *world) {
  gatun_options options = {sizeof options, NULL, NULL, NULL, keep_log, logged};
  gatun_component spark;
  int32_t value = 0;
  uint64_t missed;
  bool received;
  OK(gatun_start(&options));
  OK(gatun_component_type(world, "Spark", &spark));
  OK(gatun_receive(world, spark, &value, sizeof value, &received, NULL));
  for (value = 0; value < 10; value++) OK(gatun_send(world, spark, &value, sizeof value));
  OK(gatun_receive(world, spark, &value, sizeof value, &received, NULL));
  CHECK(received && value == 6 && strstr(logged, "2 A reader of"));
  OK(gatun_receive(world, spark, &value, sizeof value, &received, &missed));
  CHECK(missed == 6);
  return NULL;
}
