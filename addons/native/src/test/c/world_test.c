/* Entities, components and queries through libgatun, which joins the JVM of the test. */
#include <pthread.h>

#include "check.h"

typedef struct { char name[5]; bool alive; double score; } Player;

const char *test_values_round_trip(gatun_world *world) {
  for (uint32_t flags = 0; flags <= GATUN_SPARSE; flags++) {
    char name[] = {'P', (char)('0' + flags), 0};
    gatun_component player;
    gatun_entity entity;
    Player in = {"abc", true, 1.5}, out;
    bool has;
    void *pointers[3];
    OK(gatun_define(world, name, "char name[5]; bool alive; double score;", flags, &player));
    OK(gatun_spawn(world, NULL, 0, &entity));
    FAILS(gatun_set(world, entity, player, &in, sizeof in), GATUN_MISSING_COMPONENT, name);
    OK(gatun_add(world, entity, player, &in, sizeof in));
    OK(gatun_pointers(world, entity, player, true, pointers, flags == GATUN_SPLIT ? 3 : 1));
    *(flags == GATUN_SPLIT ? (double *)pointers[2] : &((Player *)pointers[0])->score) += 1;
    OK(gatun_get(world, entity, player, &out, sizeof out));
    CHECK(strcmp(out.name, "abc") == 0 && out.alive && out.score == 2.5);
    OK(gatun_remove(world, entity, player));
    OK(gatun_has(world, entity, player, &has));
    CHECK(!has);
  }
  return NULL;
}

const char *test_padding_and_text_tails_do_not_count(gatun_world *world) {
  gatun_field fields[] = {{"name", GATUN_STRING, 5, offsetof(Player, name), 0, 0, 0},
                          {"alive", GATUN_BOOL, 1, offsetof(Player, alive), 0, 0, 0},
                          {"score", GATUN_DOUBLE, 1, offsetof(Player, score), 0, 0, 0}};
  gatun_component player, again;
  gatun_entity entity;
  uint64_t hashes[2];
  OK(gatun_define_layout(world, "Player", sizeof(Player), 8, fields, 3, 0, &player));
  OK(gatun_define(world, "Player", "char name[5]; bool alive; double score", 0, &again));
  CHECK(again == player);
  FAILS(gatun_define(world, "Player", "float score;", 0, &again), 203, "defined already");
  OK(gatun_spawn(world, NULL, 0, &entity));
  for (int i = 0; i < 2; i++) {
    Player value;
    memset(&value, i * 0x55, sizeof value);
    strcpy(value.name, "a");
    value.alive = true;
    value.score = 1;
    OK(gatun_add(world, entity, player, &value, sizeof value));
    OK(gatun_state_hash(world, &hashes[i]));
  }
  CHECK(hashes[0] == hashes[1]);
  return NULL;
}

const char *test_java_types_are_described(gatun_world *world) {
  gatun_component heat, wind;
  const gatun_component_info *info;
  struct { float speed; int32_t side; } gust = {0, 1};
  OK(gatun_component_type(world, "Heat", &heat));
  OK(gatun_describe_component(world, heat, &info));
  CHECK(strcmp(info->name, "dev.gatun.embed.Samples.Heat") == 0);
  CHECK(info->flags == (GATUN_SPLIT | GATUN_TRACKED) && info->size == 16 && info->column_count == 2);
  const gatun_field *kelvin = &info->fields[1];
  CHECK(strcmp(kelvin->name, "kelvin") == 0 && kelvin->type == GATUN_DOUBLE && kelvin->offset == 8);
  CHECK(kelvin->column == 1 && kelvin->column_offset == 0 && kelvin->stride == 8);

  OK(gatun_component_type(world, "Wind", &wind));
  OK(gatun_resource(world, wind, &gust, sizeof gust));
  CHECK(gust.speed == 3 && gust.side == 0);
  gust.side = 1;
  OK(gatun_set_resource(world, wind, &gust, sizeof gust));
  gust.side = 2;
  FAILS(gatun_set_resource(world, wind, &gust, sizeof gust), 205, "Wind.side cannot hold 2");
  OK(gatun_resource(world, wind, &gust, sizeof gust));
  CHECK(gust.side == 1);
  FAILS(gatun_component_type(world, "Haet", &heat), GATUN_UNKNOWN_NAME, "Haet");
  return NULL;
}

const char *test_misuse_is_an_error(gatun_world *world) {
  gatun_world *closed;
  gatun_component position;
  gatun_entity entity;
  gatun_query *query;
  Vec3 value;
  size_t count;
  gatun_world_options short_options = {4, 0, 0, 0};
  OK(gatun_define(world, "Position", "float x, y, z;", 0, &position));
  OK(gatun_spawn(world, &(gatun_value){position, NULL, 0}, 1, &entity));
  FAILS(gatun_get(NULL, entity, position, &value, sizeof value), GATUN_NULL_ARGUMENT, "world");
  FAILS(gatun_get(world, entity, position, NULL, sizeof value), GATUN_NULL_ARGUMENT, "data");
  FAILS(gatun_get(world, entity, position, &value, 8), GATUN_WRONG_SIZE, "12 bytes");
  FAILS(gatun_get(world, entity, 99, &value, sizeof value), GATUN_BAD_HANDLE, "99");
  FAILS(gatun_get((gatun_world *)&value, entity, position, &value, sizeof value), GATUN_BAD_HANDLE, "world");
  FAILS(gatun_spawn(world, NULL, 1, NULL), GATUN_NULL_ARGUMENT, "values");
  FAILS(gatun_spawn_many(world, (size_t)-1, NULL, 0, NULL), 105, "count");
  FAILS(gatun_define(world, "Bad", "int a;", GATUN_SPLIT | GATUN_SPARSE, &position), GATUN_BAD_CONSTANT, "flags");
  FAILS(gatun_query_create(world, &(gatun_term){position, 77}, 1, &query), GATUN_BAD_CONSTANT, "77");
  FAILS(gatun_query_count((gatun_query *)world, &count), GATUN_BAD_HANDLE, "query");
  FAILS(gatun_world_create(&short_options, &closed), GATUN_WRONG_SIZE, "struct_size");
  OK(gatun_despawn(world, entity));
  FAILS(gatun_get(world, entity, position, &value, sizeof value), GATUN_DEAD_ENTITY, "0v1");
  FAILS(gatun_despawn(world, entity), GATUN_DEAD_ENTITY, "0v1");

  OK(gatun_world_create(NULL, &closed));
  OK(gatun_query_create(closed, NULL, 0, &query));
  OK(gatun_world_close(closed));
  FAILS(gatun_world_close(closed), GATUN_BAD_HANDLE, "closed");
  FAILS(gatun_query_count(query, &count), GATUN_BAD_HANDLE, "closed");
  return NULL;
}

const char *test_a_newer_callers_longer_struct_works(gatun_world *world) {
  struct { gatun_world_options known; uint64_t later; } options = {{sizeof options, 1, 0, 1000}, 0};
  OK(gatun_world_create(&options.known, &world));
  FAILS(gatun_spawn(world, NULL, 0, NULL), 101, "budget of 1000");
  OK(gatun_world_close(world));
  CHECK(gatun_abi_version() == GATUN_ABI_VERSION && gatun_function("gatun_unheard_of") == NULL);
  CHECK(gatun_function("gatun_start") && gatun_function("gatun_abi_version") && !gatun_function(NULL));
  return NULL;
}

static void *fail_elsewhere(void *unused) {
  gatun_tick(NULL, 0);
  return strstr(gatun_error(), "E901") ? unused : NULL;
}

const char *test_each_thread_has_its_own_message(gatun_world *world) {
  pthread_t thread;
  void *result;
  gatun_despawn(world, 5);
  CHECK(pthread_create(&thread, NULL, fail_elsewhere, world) == 0 && pthread_join(thread, &result) == 0);
  CHECK(result == world && strstr(gatun_error(), "E301"));
  return NULL;
}

const char *test_queries_give_columns_and_changes(gatun_world *world) {
  static Vec3 positions[5000];
  static gatun_entity entities[5000];
  gatun_component position, mass;
  gatun_query *query;
  const gatun_chunk *chunks;
  size_t count, rows = 0;
  OK(gatun_define(world, "Position", "float x, y, z;", GATUN_SPLIT, &position));
  OK(gatun_define(world, "Mass", "float kg;", 0, &mass));
  for (int i = 0; i < 5000; i++) positions[i].y = (float)i;
  OK(gatun_spawn_many(world, 5000, &(gatun_value){position, positions, sizeof positions}, 1, entities));
  gatun_term terms[] = {{position, GATUN_READ}, {mass, GATUN_OPTIONAL_READ}, {position, GATUN_CHANGED}};
  OK(gatun_query_create(world, terms, 3, &query));

  OK(gatun_query_begin(query, &chunks, &count));
  for (size_t c = 0; c < count; c++) {
    CHECK(chunks[c].columns[3] == NULL && (uintptr_t)chunks[c].columns[1] % 64 == 0);
    for (size_t i = 0; i < chunks[c].count; i++, rows++) {
      CHECK(((float *)chunks[c].columns[1])[i] == rows && chunks[c].entities[i] == entities[rows]);
    }
  }
  uint64_t version = chunks[0].versions[0];
  FAILS(gatun_despawn(world, entities[0]), 308, "iterates");
  OK(gatun_query_end(query));
  CHECK(rows == 5000);

  OK(gatun_set(world, entities[0], position, &positions[1], sizeof(Vec3)));
  OK(gatun_query_begin(query, &chunks, &count));
  CHECK(count == 1 && chunks[0].versions[0] > version);
  OK(gatun_query_close(query));
  OK(gatun_despawn(world, entities[0]));
  return NULL;
}

const char *test_commands_names_and_parents(gatun_world *world) {
  gatun_world *later;
  gatun_component owner;
  gatun_entity ship, turret, found, other;
  const char *name;
  size_t count;
  OK(gatun_define(world, "Owner", "gatun_entity entity;", 0, &owner));
  OK(gatun_commands(world, &later));
  OK(gatun_spawn(later, NULL, 0, &ship));
  OK(gatun_spawn(later, &(gatun_value){owner, &ship, sizeof ship}, 1, &turret));
  OK(gatun_set_name(later, ship, "ship"));
  OK(gatun_set_name(later, turret, "tür"));
  OK(gatun_set_parent(later, turret, ship));
  FAILS(gatun_tick(later, 1), GATUN_BAD_HANDLE, "deferred");
  OK(gatun_entity_count(world, &count));
  CHECK(count == 0);
  OK(gatun_flush(world));

  OK(gatun_find_entity(world, "ship/tür", &turret));
  OK(gatun_parent_of(world, turret, &ship));
  OK(gatun_get(world, turret, owner, &found, sizeof found));
  OK(gatun_name_of(world, turret, &name));
  CHECK(found == ship && strcmp(name, "tür") == 0);
  OK(gatun_first_child(world, ship, &found));
  OK(gatun_next_sibling(world, found, &other));
  CHECK(found == turret && other == 0 && gatun_set_parent(world, ship, turret) != GATUN_OK);
  OK(gatun_despawn(world, ship));
  OK(gatun_entity_count(world, &count));
  CHECK(count == 0);
  return NULL;
}

const char *test_a_refused_bulk_spawn_spawns_nothing(gatun_world *world) {
  gatun_world *later;
  gatun_component awkward;
  const gatun_component_info *info;
  char values[256] = {0};
  size_t count;
  OK(gatun_commands(world, &later));
  OK(gatun_component_type(world, "Awkward", &awkward));
  OK(gatun_describe_component(world, awkward, &info));
  for (uint32_t i = 0; i < info->field_count; i++) {
    if (info->fields[i].type == GATUN_ENUM) values[2 * info->size + info->fields[i].offset] = 9;
  }
  gatun_value third_is_bad = {awkward, values, 3 * info->size};
  FAILS(gatun_spawn_many(world, 3, &third_is_bad, 1, NULL), 205, "cannot hold 9");
  FAILS(gatun_spawn_many(later, 3, &third_is_bad, 1, NULL), 205, "cannot hold 9");
  OK(gatun_flush(world));
  OK(gatun_entity_count(world, &count));
  CHECK(count == 0);
  return NULL;
}

const char *test_a_save_restores_the_world(gatun_world *world) {
  gatun_component position;
  gatun_entity entity;
  Vec3 value = {1, 2, 3};
  OK(gatun_define(world, "Position", "float x, y, z;", 0, &position));
  OK(gatun_spawn(world, &(gatun_value){position, &value, sizeof value}, 1, &entity));
  OK(gatun_save(world, "target/from-c.gatun"));
  OK(gatun_despawn(world, entity));
  CHECK(gatun_load(world, "pom.xml") / 100 == 8);
  OK(gatun_load(world, "target/from-c.gatun"));
  value.z = 0;
  OK(gatun_get(world, entity, position, &value, sizeof value));
  CHECK(value.z == 3);
  return NULL;
}

static void count_wait(void *user) { ++*(int *)user; }

static void count_release(const gatun_slab *slab, void *user) { *(size_t *)user += slab->size; }

const char *test_slabs_and_leases(gatun_world *world) {
  gatun_component position;
  gatun_query *query;
  gatun_lease *lease;
  gatun_slab slab;
  const gatun_chunk *chunks;
  size_t count, released = 0;
  int waits = 0;
  OK(gatun_world_create(NULL, &world));
  OK(gatun_define(world, "Position", "float x, y, z;", 0, &position));
  gatun_value value = {position, NULL, 0};
  OK(gatun_spawn(world, &value, 1, NULL));
  OK(gatun_on_slab_release(world, count_release, &released, NULL));
  OK(gatun_slabs(world, &slab, 1, &count));
  CHECK(count == 1 && (uintptr_t)slab.memory % 65536 == 0);
  OK(gatun_query_create(world, &(gatun_term){position, GATUN_READ}, 1, &query));
  OK(gatun_query_begin(query, &chunks, &count));
  CHECK(chunks[0].slab == slab.id && (uintptr_t)chunks[0].columns[0] - (uintptr_t)slab.memory < slab.size);
  OK(gatun_query_end(query));

  OK(gatun_query_lease(query, count_wait, &waits, &lease));
  OK(gatun_lease_close(lease));
  FAILS(gatun_lease_close(lease), GATUN_BAD_HANDLE, "lease");
  OK(gatun_query_lease(query, count_wait, &waits, &lease));
  OK(gatun_spawn(world, &value, 1, NULL));
  CHECK(waits == 1);
  OK(gatun_query_lease(query, count_wait, &waits, &lease));
  OK(gatun_world_close(world));
  CHECK(waits == 2 && released == slab.size);
  return NULL;
}
