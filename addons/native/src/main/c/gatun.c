/* The exported functions. Each forwards to Java, which makes its stub on first use. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "jvm.h"

static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(gatun_resolver) resolver;

/* Holds failures of this library alone. Once Java runs, it keeps each thread's message. */
static _Thread_local char own_message[1024];

static gatun_status refuse(gatun_status status, const char *message) {
  gatun_resolver resolve = resolver;
  if (resolve) {
    ((gatun_status(*)(const char *))resolve("gatun_fail"))(message);
  } else {
    snprintf(own_message, sizeof own_message, "%s", message);
  }
  return status;
}

gatun_status gatun_start(const gatun_options *given) {
  gatun_options options = {0};
  if (given && given->struct_size < sizeof options) {
    return refuse(GATUN_WRONG_SIZE, "E903: options->struct_size is too small. Set it to sizeof(gatun_options).");
  }
  if (given) memcpy(&options, given, sizeof options);
  pthread_mutex_lock(&starting);
  if (!resolver) resolver = gatun_connect(&options, own_message, sizeof own_message);
  pthread_mutex_unlock(&starting);
  gatun_resolver resolve = resolver;
  if (!resolve) return GATUN_NO_JVM;
  if (!options.log) return GATUN_OK;
  return ((gatun_status(*)(gatun_log_fn, void *))resolve("gatun_log_to"))(options.log, options.log_user);
}

uint32_t gatun_abi_version(void) { return GATUN_ABI_VERSION; }

const char *gatun_error(void) {
  gatun_resolver resolve = resolver;
  return resolve ? ((const char *(*)(void))resolve("gatun_error"))() : own_message;
}

gatun_status gatun_fail(const char *message) {
  return refuse(GATUN_CALLBACK_FAILED, message ? message : "");
}

void *gatun_function(const char *name) {
  if (name && strcmp(name, "gatun_start") == 0) return (void *)gatun_start;
  if (name && strcmp(name, "gatun_abi_version") == 0) return (void *)gatun_abi_version;
  if (name && strcmp(name, "gatun_function") == 0) return (void *)gatun_function;
  if (!resolver && gatun_start(NULL) != GATUN_OK) return NULL;
  gatun_resolver resolve = resolver;
  return resolve(name);
}

#define FORWARD(function, parameters, arguments)                     \
  gatun_status function parameters {                                 \
    static _Atomic(void *) stub;                                     \
    if (!stub && !(stub = gatun_function(#function))) return GATUN_NO_JVM; \
    return ((gatun_status(*) parameters)(void *)stub)arguments;      \
  }

FORWARD(gatun_world_create,
        (const gatun_world_options *options, gatun_world **world),
        (options, world))
FORWARD(gatun_world_close, (gatun_world *world), (world))
FORWARD(gatun_entity_count, (gatun_world *world, size_t *count), (world, count))
FORWARD(gatun_state_hash, (gatun_world *world, uint64_t *hash), (world, hash))
FORWARD(gatun_save, (gatun_world *world, const char *path), (world, path))
FORWARD(gatun_load, (gatun_world *world, const char *path), (world, path))
FORWARD(gatun_load_with,
        (gatun_world *world, const char *path, const gatun_load_options *options, const char **losses),
        (world, path, options, losses))
FORWARD(gatun_commands, (gatun_world *world, gatun_world **deferred), (world, deferred))
FORWARD(gatun_flush, (gatun_world *world), (world))
FORWARD(gatun_skipped_commands, (gatun_world *world, uint64_t *count), (world, count))
FORWARD(gatun_define,
        (gatun_world *world, const char *name, const char *fields, uint32_t flags, gatun_component
         *component),
        (world, name, fields, flags, component))
FORWARD(gatun_define_layout,
        (gatun_world *world, const char *name, size_t size, size_t alignment, const gatun_field
         *fields, size_t field_count, uint32_t flags, gatun_component *component),
        (world, name, size, alignment, fields, field_count, flags, component))
FORWARD(gatun_component_type,
        (gatun_world *world, const char *name, gatun_component *component),
        (world, name, component))
FORWARD(gatun_describe_component,
        (gatun_world *world, gatun_component component, const gatun_component_info **info),
        (world, component, info))
FORWARD(gatun_member_name,
        (gatun_world *world, gatun_component component, uint32_t field, const char **name),
        (world, component, field, name))
FORWARD(gatun_spawn,
        (gatun_world *world, const gatun_value *values, size_t value_count, gatun_entity *entity),
        (world, values, value_count, entity))
FORWARD(gatun_spawn_many,
        (gatun_world *world, size_t count, const gatun_value *values, size_t value_count,
         gatun_entity *entities),
        (world, count, values, value_count, entities))
FORWARD(gatun_despawn, (gatun_world *world, gatun_entity entity), (world, entity))
FORWARD(gatun_is_alive,
        (gatun_world *world, gatun_entity entity, bool *alive),
        (world, entity, alive))
FORWARD(gatun_add,
        (gatun_world *world, gatun_entity entity, gatun_component component, const void *data,
         size_t size),
        (world, entity, component, data, size))
FORWARD(gatun_set,
        (gatun_world *world, gatun_entity entity, gatun_component component, const void *data,
         size_t size),
        (world, entity, component, data, size))
FORWARD(gatun_get,
        (gatun_world *world, gatun_entity entity, gatun_component component, void *data, size_t
         size),
        (world, entity, component, data, size))
FORWARD(gatun_has,
        (gatun_world *world, gatun_entity entity, gatun_component component, bool *has),
        (world, entity, component, has))
FORWARD(gatun_remove,
        (gatun_world *world, gatun_entity entity, gatun_component component),
        (world, entity, component))
FORWARD(gatun_pointers,
        (gatun_world *world, gatun_entity entity, gatun_component component, bool for_writing, void
         **pointers, size_t column_count),
        (world, entity, component, for_writing, pointers, column_count))
FORWARD(gatun_set_name,
        (gatun_world *world, gatun_entity entity, const char *name),
        (world, entity, name))
FORWARD(gatun_name_of,
        (gatun_world *world, gatun_entity entity, const char **name),
        (world, entity, name))
FORWARD(gatun_find_entity,
        (gatun_world *world, const char *path, gatun_entity *entity),
        (world, path, entity))
FORWARD(gatun_set_parent,
        (gatun_world *world, gatun_entity child, gatun_entity parent),
        (world, child, parent))
FORWARD(gatun_parent_of,
        (gatun_world *world, gatun_entity child, gatun_entity *parent),
        (world, child, parent))
FORWARD(gatun_first_child,
        (gatun_world *world, gatun_entity parent, gatun_entity *child),
        (world, parent, child))
FORWARD(gatun_next_sibling,
        (gatun_world *world, gatun_entity child, gatun_entity *sibling),
        (world, child, sibling))
FORWARD(gatun_set_resource,
        (gatun_world *world, gatun_component resource, const void *data, size_t size),
        (world, resource, data, size))
FORWARD(gatun_resource,
        (gatun_world *world, gatun_component resource, void *data, size_t size),
        (world, resource, data, size))
FORWARD(gatun_send,
        (gatun_world *world, gatun_component event, const void *data, size_t size),
        (world, event, data, size))
FORWARD(gatun_receive,
        (gatun_world *world, gatun_component event, void *data, size_t size, bool *received,
         uint64_t *missed),
        (world, event, data, size, received, missed))
FORWARD(gatun_backlog,
        (gatun_world *world, gatun_component event, uint32_t *backlog),
        (world, event, backlog))
FORWARD(gatun_observe,
        (gatun_world *world, gatun_component component, uint32_t trigger, gatun_observer_fn
         observer, void *user, gatun_subscription **subscription),
        (world, component, trigger, observer, user, subscription))
FORWARD(gatun_subscription_close, (gatun_subscription *subscription), (subscription))
FORWARD(gatun_query_create,
        (gatun_world *world, const gatun_term *terms, size_t term_count, gatun_query **query),
        (world, terms, term_count, query))
FORWARD(gatun_query_close, (gatun_query *query), (query))
FORWARD(gatun_query_count, (gatun_query *query, size_t *count), (query, count))
FORWARD(gatun_query_begin,
        (gatun_query *query, const gatun_chunk **chunks, size_t *chunk_count),
        (query, chunks, chunk_count))
FORWARD(gatun_query_end, (gatun_query *query), (query))
FORWARD(gatun_query_visited, (gatun_query *query, size_t chunk_count), (query, chunk_count))
FORWARD(gatun_slabs,
        (gatun_world *world, gatun_slab *slabs, size_t capacity, size_t *count),
        (world, slabs, capacity, count))
FORWARD(gatun_on_slab_release,
        (gatun_world *world, gatun_slab_fn callback, void *user, gatun_subscription **subscription),
        (world, callback, user, subscription))
FORWARD(gatun_query_lease,
        (gatun_query *query, gatun_await_fn await_done, void *user, gatun_lease **lease),
        (query, await_done, user, lease))
FORWARD(gatun_lease_close, (gatun_lease *lease), (lease))
FORWARD(gatun_add_system, (gatun_world *world, const gatun_system *system), (world, system))
FORWARD(gatun_add_java_system, (gatun_world *world, const char *name), (world, name))
FORWARD(gatun_remove_system, (gatun_world *world, const char *name), (world, name))
FORWARD(gatun_system_visited, (gatun_world *world, size_t chunk_count), (world, chunk_count))
FORWARD(gatun_tick, (gatun_world *world, double delta), (world, delta))
