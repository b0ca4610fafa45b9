-- The part of gatun.h that the module uses. A test holds the two together.
return {
  types = [[
typedef int32_t gatun_status;
typedef uint64_t gatun_entity;
typedef uint32_t gatun_component;
typedef struct gatun_world gatun_world;
typedef struct gatun_query gatun_query;
typedef struct gatun_subscription gatun_subscription;
typedef void (*gatun_log_fn)(int32_t level, const char *message, void *user);
typedef struct gatun_options { uint32_t struct_size; const char *class_path; const char *const
  *jvm_options; const char *java_home; gatun_log_fn log; void *log_user; } gatun_options;
typedef struct gatun_world_options { uint32_t struct_size; uint32_t threads; uint64_t seed;
  uint64_t memory_budget; } gatun_world_options;
typedef struct gatun_load_options { uint32_t struct_size; bool accept_losses; const char *const
  *renamed_systems; } gatun_load_options;
typedef struct gatun_field { const char *name; uint32_t type; uint32_t length; uint32_t offset;
  uint32_t column; uint32_t column_offset; uint32_t stride; } gatun_field;
typedef struct gatun_component_info { const char *name; const char *declaration; const gatun_field
  *fields; uint64_t stable_id; uint32_t flags; uint32_t size; uint32_t alignment; uint32_t
  field_count; uint32_t column_count; } gatun_component_info;
typedef struct gatun_value { gatun_component component; const void *data; size_t size; }
  gatun_value;
typedef gatun_status (*gatun_observer_fn)(gatun_world *world, gatun_entity entity, const void
  *value, void *user);
typedef struct gatun_term { gatun_component component; uint32_t kind; } gatun_term;
typedef struct gatun_chunk { size_t count; const gatun_entity *entities; void *const *columns;
  const uint64_t *versions; uint64_t id; uint64_t slab; } gatun_chunk;
typedef struct gatun_run { gatun_world *world; const gatun_chunk *chunks; size_t chunk_count;
  double delta; double elapsed; uint64_t tick; } gatun_run;
typedef gatun_status (*gatun_system_fn)(const gatun_run *run, void *user);
typedef struct gatun_system { uint32_t struct_size; uint32_t flags; const char *name;
  gatun_system_fn callback; void *user; const gatun_term *terms; size_t term_count; const char
  *const *before; const char *const *after; const char *phase; } gatun_system;
]],
  functions = [[
gatun_status gatun_fail(const char *message);
gatun_status gatun_world_create(const gatun_world_options *options, gatun_world **world);
gatun_status gatun_world_close(gatun_world *world);
gatun_status gatun_entity_count(gatun_world *world, size_t *count);
gatun_status gatun_state_hash(gatun_world *world, uint64_t *hash);
gatun_status gatun_save(gatun_world *world, const char *path);
gatun_status gatun_load_with(gatun_world *world, const char *path, const gatun_load_options
  *options, const char **losses);
gatun_status gatun_skipped_commands(gatun_world *world, uint64_t *count);
gatun_status gatun_define(gatun_world *world, const char *name, const char *fields, uint32_t
  flags, gatun_component *component);
gatun_status gatun_component_type(gatun_world *world, const char *name, gatun_component
  *component);
gatun_status gatun_describe_component(gatun_world *world, gatun_component component, const
  gatun_component_info **info);
gatun_status gatun_member_name(gatun_world *world, gatun_component component, uint32_t field,
  const char **name);
gatun_status gatun_spawn(gatun_world *world, const gatun_value *values, size_t value_count,
  gatun_entity *entity);
gatun_status gatun_spawn_many(gatun_world *world, size_t count, const gatun_value *values, size_t
  value_count, gatun_entity *entities);
gatun_status gatun_despawn(gatun_world *world, gatun_entity entity);
gatun_status gatun_is_alive(gatun_world *world, gatun_entity entity, bool *alive);
gatun_status gatun_add(gatun_world *world, gatun_entity entity, gatun_component component, const
  void *data, size_t size);
gatun_status gatun_get(gatun_world *world, gatun_entity entity, gatun_component component, void
  *data, size_t size);
gatun_status gatun_has(gatun_world *world, gatun_entity entity, gatun_component component, bool
  *has);
gatun_status gatun_remove(gatun_world *world, gatun_entity entity, gatun_component component);
gatun_status gatun_pointers(gatun_world *world, gatun_entity entity, gatun_component component,
  bool for_writing, void **pointers, size_t column_count);
gatun_status gatun_set_name(gatun_world *world, gatun_entity entity, const char *name);
gatun_status gatun_name_of(gatun_world *world, gatun_entity entity, const char **name);
gatun_status gatun_find_entity(gatun_world *world, const char *path, gatun_entity *entity);
gatun_status gatun_set_parent(gatun_world *world, gatun_entity child, gatun_entity parent);
gatun_status gatun_parent_of(gatun_world *world, gatun_entity child, gatun_entity *parent);
gatun_status gatun_first_child(gatun_world *world, gatun_entity parent, gatun_entity *child);
gatun_status gatun_next_sibling(gatun_world *world, gatun_entity child, gatun_entity *sibling);
gatun_status gatun_set_resource(gatun_world *world, gatun_component resource, const void *data,
  size_t size);
gatun_status gatun_resource(gatun_world *world, gatun_component resource, void *data, size_t
  size);
gatun_status gatun_send(gatun_world *world, gatun_component event, const void *data, size_t size);
gatun_status gatun_receive(gatun_world *world, gatun_component event, void *data, size_t size,
  bool *received, uint64_t *missed);
gatun_status gatun_backlog(gatun_world *world, gatun_component event, uint32_t *backlog);
gatun_status gatun_observe(gatun_world *world, gatun_component component, uint32_t trigger,
  gatun_observer_fn observer, void *user, gatun_subscription **subscription);
gatun_status gatun_subscription_close(gatun_subscription *subscription);
gatun_status gatun_query_create(gatun_world *world, const gatun_term *terms, size_t term_count,
  gatun_query **query);
gatun_status gatun_query_close(gatun_query *query);
gatun_status gatun_query_count(gatun_query *query, size_t *count);
gatun_status gatun_query_begin(gatun_query *query, const gatun_chunk **chunks, size_t
  *chunk_count);
gatun_status gatun_query_end(gatun_query *query);
gatun_status gatun_query_visited(gatun_query *query, size_t chunk_count);
gatun_status gatun_add_system(gatun_world *world, const gatun_system *system);
gatun_status gatun_add_java_system(gatun_world *world, const char *name);
gatun_status gatun_remove_system(gatun_world *world, const char *name);
gatun_status gatun_system_visited(gatun_world *world, size_t chunk_count);
gatun_status gatun_tick(gatun_world *world, double delta);
]],
  constants = {
    SPLIT = 1, SPARSE = 2, TRACKED = 4, EVENT = 8,
    BOOL = 1, INT8 = 2, INT16 = 3, INT32 = 4, INT64 = 5, UINT8 = 6, UINT16 = 7, UINT32 = 8,
    UINT64 = 9, FLOAT = 10, DOUBLE = 11, ENTITY = 12, ENUM = 13, STRING = 14,
    ON_ADD = 1, ON_SET = 2, ON_REMOVE = 3,
    READ = 1, WRITE = 2, OPTIONAL_READ = 3, OPTIONAL_WRITE = 4, WITH = 5, WITHOUT = 6, ANY_OF = 7,
    ADDED = 8, CHANGED = 9, LOOKUP_READ = 10, LOOKUP_WRITE = 11, RESOURCE_READ = 12,
    RESOURCE_WRITE = 13, SEND = 14, RECEIVE = 15,
    ON_CALLING_THREAD = 2, EXCLUSIVE = 4,
  },
}
