/* What keeps a C host from losing data or getting another's. */
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "check.h"

const char *test_a_load_loses_only_what_is_accepted(gatun_world *world) {
  char path[] = "/tmp/gatun-XXXXXX";
  gatun_world *old;
  gatun_component purse;
  gatun_entity hero;
  int64_t gold = 5000000000;
  int32_t loaded;
  const char *losses, *odd[] = {"alone", NULL};
  CHECK(close(mkstemp(path)) == 0);
  OK(gatun_world_create(NULL, &old));
  OK(gatun_define(old, "Purse", "int64_t gold;", 0, &purse));
  OK(gatun_spawn(old, &(gatun_value){purse, &gold, sizeof gold}, 1, &hero));
  OK(gatun_save(old, path));
  OK(gatun_load_with(old, path, NULL, &losses));
  CHECK(!*losses);
  OK(gatun_world_close(old));

  FAILS(gatun_get(world, hero, purse, &gold, sizeof gold), 318, "no component of this world");
  OK(gatun_define(world, "Purse", "int32_t gold;", 0, &purse));
  FAILS(gatun_load(world, path), GATUN_MIGRATION_FAILED, "Purse.gold");
  gatun_load_options options = {sizeof options, false, NULL};
  FAILS(gatun_load_with(world, path, &options, NULL), GATUN_MIGRATION_FAILED, "accept_losses");
  FAILS(gatun_load_with(world, path, &(gatun_load_options){0}, NULL), GATUN_WRONG_SIZE, "struct_size");
  FAILS(gatun_load_with(world, path, &(gatun_load_options){sizeof options, true, odd}, NULL),
        GATUN_NULL_ARGUMENT, "alone");
  options.accept_losses = true;
  OK(gatun_load_with(world, path, &options, &losses));
  OK(gatun_get(world, hero, purse, &loaded, sizeof loaded));
  CHECK(loaded == INT32_MAX && strstr(losses, "Purse.gold") && unlink(path) == 0);
  return NULL;
}

const char *test_a_field_has_a_name_in_the_declaration(gatun_world *world) {
  gatun_component gun;
  const char *name;
  OK(gatun_define_layout(world, "Gun", 4, 4, &(gatun_field){"auto", GATUN_INT32, 1, 0, 0, 0, 0}, 1, 0, &gun));
  OK(gatun_member_name(world, gun, 0, &name));
  CHECK(strcmp(name, "auto_") == 0);
  FAILS(gatun_member_name(world, gun, 1, &name), GATUN_BAD_CONSTANT, "no field 1");
  return NULL;
}

enum { READERS = 4, READ_ENTITIES = 2000, READ_ROUNDS = 10 };

typedef struct {
  gatun_world *world;
  const gatun_entity *entities;
  gatun_query *shared;
  int start;
  char failure[1024];
} reader;

/* Each entity's value is its place in the array. */
static bool read_all(reader *self) {
  gatun_component rank;
  gatun_query *own;
  const gatun_chunk *chunks;
  size_t count, chunk_count;
  uint64_t hash;
  if (gatun_component_type(self->world, "Rank", &rank) || gatun_state_hash(self->world, &hash)) return false;
  for (int i = 0; i < READ_ENTITIES; i++) {
    int32_t place = (i + self->start) % READ_ENTITIES, value;
    void *in_place;
    if (gatun_get(self->world, self->entities[place], rank, &value, sizeof value) || value != place ||
        gatun_pointers(self->world, self->entities[place], rank, false, &in_place, 1) ||
        *(int32_t *)in_place != place) {
      return false;
    }
  }
  if (gatun_query_count(self->shared, &count) || count != READ_ENTITIES ||
      gatun_query_create(self->world, &(gatun_term){rank, GATUN_READ}, 1, &own) ||
      gatun_query_begin(own, &chunks, &chunk_count)) {
    return false;
  }
  for (size_t c = 0; c < chunk_count; c++) count -= chunks[c].count;
  return !gatun_query_close(own) && count == 0;
}

static void *read_often(void *argument) {
  reader *self = argument;
  for (int round = 0; round < READ_ROUNDS && !*self->failure; round++) {
    if (!read_all(self)) snprintf(self->failure, sizeof self->failure, "A wrong answer. %s", gatun_error());
  }
  return NULL;
}

const char *test_any_number_of_threads_may_read(gatun_world *world) {
  static gatun_entity entities[READ_ENTITIES];
  static int32_t ranks[READ_ENTITIES];
  static reader readers[READERS];
  pthread_t threads[READERS];
  gatun_component rank;
  gatun_query *shared;
  for (int i = 0; i < READ_ENTITIES; i++) ranks[i] = i;
  OK(gatun_define(world, "Rank", "int32_t n;", 0, &rank));
  OK(gatun_spawn_many(world, READ_ENTITIES, &(gatun_value){rank, ranks, sizeof ranks}, 1, entities));
  OK(gatun_query_create(world, &(gatun_term){rank, GATUN_READ}, 1, &shared));
  for (int i = 0; i < READERS; i++) {
    readers[i] = (reader){world, entities, shared, 500 * i, ""};
    CHECK(pthread_create(&threads[i], NULL, read_often, &readers[i]) == 0);
  }
  for (int i = 0; i < READERS; i++) pthread_join(threads[i], NULL);
  for (int i = 0; i < READERS; i++) {
    if (*readers[i].failure) return readers[i].failure;
  }
  OK(gatun_despawn(world, entities[0]));
  return NULL;
}

static gatun_status visit_one_chunk(const gatun_run *run, void *user) {
  if (run->chunk_count == 0) return GATUN_OK;
  *(size_t *)user += run->chunks->count;
  return gatun_system_visited(run->world, 1);
}

const char *test_a_loop_that_stops_early_misses_no_change(gatun_world *world) {
  gatun_component mass;
  gatun_query *query;
  const gatun_chunk *chunks;
  size_t chunk_count, by_query = 0, by_system = 0;
  OK(gatun_define(world, "Mass", "float kg;", 0, &mass));
  OK(gatun_spawn_many(world, 5000, &(gatun_value){mass, NULL, 0}, 1, NULL));
  gatun_term added = {mass, GATUN_ADDED};
  OK(gatun_add_system(world, &(gatun_system){sizeof(gatun_system), 0, "weigh", visit_one_chunk,
                                             &by_system, &added, 1, NULL, NULL, NULL}));
  OK(gatun_query_create(world, &added, 1, &query));
  FAILS(gatun_query_visited(query, 0), 310, "not begun");
  FAILS(gatun_system_visited(world, 0), GATUN_BAD_HANDLE, "run->world");
  for (int round = 0; round < 12; round++) {
    OK(gatun_query_begin(query, &chunks, &chunk_count));
    FAILS(gatun_query_visited(query, chunk_count + 1), GATUN_BAD_CONSTANT, "chunk_count");
    by_query += chunk_count ? chunks->count : 0;
    OK(gatun_query_visited(query, chunk_count > 0));
    OK(gatun_query_end(query));
    OK(gatun_tick(world, 1));
  }
  CHECK(by_query == 5000 && by_system == 5000);
  return NULL;
}

const char *test_a_provisional_entity_in_a_pointer_is_resolved(gatun_world *world) {
  gatun_world *later;
  gatun_component aim;
  gatun_entity hunter, prey, found;
  void *in_place;
  OK(gatun_define(world, "Aim", "gatun_entity at;", 0, &aim));
  OK(gatun_spawn(world, &(gatun_value){aim, NULL, 0}, 1, &hunter));
  OK(gatun_pointers(world, hunter, aim, true, &in_place, 1));
  OK(gatun_commands(world, &later));
  OK(gatun_spawn(later, NULL, 0, in_place));
  OK(gatun_set_name(later, *(gatun_entity *)in_place, "prey"));
  OK(gatun_flush(world));
  OK(gatun_find_entity(world, "prey", &prey));
  OK(gatun_get(world, hunter, aim, &found, sizeof found));
  CHECK(found == prey);
  return NULL;
}
