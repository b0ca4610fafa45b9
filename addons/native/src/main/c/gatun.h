/*
 * Gatun's C interface. Valid as C99 and as C++. For 64-bit targets.
 *
 * Status    Every call returns GATUN_OK or an error code of the manual (301 for E301), and
 *           gatun_error() then gives the message. A refused call changes nothing.
 * Handles   Worlds, queries, leases and subscriptions are numbers, never addresses, so a closed or
 *           null one is an error and not a crash.
 * Threads   Between ticks any number of threads may read a world, or one may change it; a call that
 *           overlaps a change mostly fails with E317. During a tick, only its systems use it.
 * Pointers  Gatun copies what you pass in before the call returns; callbacks and user pointers
 *           must stay valid while they are registered. Each pointer that you get says how long it
 *           lives. Text is UTF-8, and a path means what it does to fopen.
 * Growth    Functions and constants are only ever added. A struct that starts with struct_size may
 *           gain fields at its end, where zero means the default; the others never change.
 */
#ifndef GATUN_H
#define GATUN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Rises when something is added. A library serves all headers up to its own version. */
#define GATUN_ABI_VERSION 2

typedef int32_t gatun_status;

/* Fits in 53 bits. Zero is never an entity. */
typedef uint64_t gatun_entity;

/* A component, event or resource, for each world that defined or found it. Zero is never one. */
typedef uint32_t gatun_component;

typedef struct gatun_world gatun_world;
typedef struct gatun_query gatun_query;
typedef struct gatun_lease gatun_lease;
typedef struct gatun_subscription gatun_subscription;

/* The codes that callers test most. The manual lists all of them. */
enum {
  GATUN_OK = 0,
  GATUN_UNKNOWN_NAME = 204,
  GATUN_DEAD_ENTITY = 301,
  GATUN_MISSING_COMPONENT = 302,
  GATUN_MIGRATION_FAILED = 825,
  GATUN_NULL_ARGUMENT = 901,
  GATUN_BAD_HANDLE = 902,
  GATUN_WRONG_SIZE = 903,
  GATUN_BAD_CONSTANT = 904,
  GATUN_BAD_FIELD_TEXT = 905,
  GATUN_CALLBACK_FAILED = 906,
  GATUN_NO_JVM = 907
};

/* ---- Starting and errors ---- */

enum { GATUN_LOG_DEBUG, GATUN_LOG_INFO, GATUN_LOG_WARNING, GATUN_LOG_ERROR };

/* Called on any thread. The message lives until it returns. */
typedef void (*gatun_log_fn)(int32_t level, const char *message, void *user);

typedef struct gatun_options {
  uint32_t struct_size;
  const char *class_path;         /* Your own jars and folders, separated by ':'. */
  const char *const *jvm_options; /* Ends with NULL. */
  const char *java_home;          /* By default the runtime beside the library, then JAVA_HOME. */
  gatun_log_fn log;               /* By default, warnings go to standard error. */
  void *log_user;
} gatun_options;

/*
 * Starts the JVM, or joins the one that runs in this process, where only the log applies. The first
 * other call does the same with default options. Options may be NULL. The JVM leaves SIGINT,
 * SIGTERM, SIGHUP and SIGQUIT alone. Install handlers for SIGSEGV, SIGBUS, SIGFPE and SIGILL before
 * this call, so that the JVM can pass on the faults that are not its own. A JVM that has failed to
 * start cannot be tried again, and some bad options, such as a tiny heap, make it end the process.
 */
gatun_status gatun_start(const gatun_options *options);

/* The library's GATUN_ABI_VERSION. Needs no JVM. */
uint32_t gatun_abi_version(void);

/* The message of this thread's last failure. Never NULL; lives until the thread's next failure. */
const char *gatun_error(void);

/* For callbacks: "return gatun_fail(why);" passes the text to whoever ticks. */
gatun_status gatun_fail(const char *message);

/* ---- Worlds ---- */

typedef struct gatun_world_options {
  uint32_t struct_size;
  uint32_t threads;       /* Zero is one for each core. */
  uint64_t seed;          /* Of the random numbers that Java systems get. */
  uint64_t memory_budget; /* In bytes. Zero is no limit. */
} gatun_world_options;

/* Options may be NULL. */
gatun_status gatun_world_create(const gatun_world_options *options, gatun_world **world);

/* Waits for leases, and ends all of the world's handles and pointers. */
gatun_status gatun_world_close(gatun_world *world);

gatun_status gatun_entity_count(gatun_world *world, size_t *count);
gatun_status gatun_state_hash(gatun_world *world, uint64_t *hash);

/* Saves the world, and what its systems have seen. A failure leaves an earlier file whole. */
gatun_status gatun_save(gatun_world *world, const char *path);

/*
 * Replaces the world's contents, after you have defined its components. A failure changes nothing.
 * If some of the save would be lost, it gives GATUN_MIGRATION_FAILED, and the message lists it.
 */
gatun_status gatun_load(gatun_world *world, const char *path);

typedef struct gatun_load_options {
  uint32_t struct_size;
  bool accept_losses;
  const char *const *renamed_systems; /* Pairs of a saved and a present name, then NULL; or NULL. */
} gatun_load_options;

/*
 * Options and losses may be NULL. Losses gets a line for each that was accepted, or empty text,
 * which lives until this thread's next load.
 */
gatun_status gatun_load_with(gatun_world *world, const char *path,
                             const gatun_load_options *options, const char **losses);

/*
 * Gives a deferred handle of the world, which lives as long as the world. Changes made through it
 * are recorded, and gatun_flush applies them in order, less those that earlier ones made
 * impossible. Its spawns give provisional entities, which work in its later changes. Written to an
 * entity field, one becomes the real entity, or zero if the spawn is skipped; gatun_send refuses
 * them. Reads through the handle see the world as it is, and resources, events and writes through
 * pointers are not deferred.
 */
gatun_status gatun_commands(gatun_world *world, gatun_world **deferred);
gatun_status gatun_flush(gatun_world *world);

/* Counts the commands so far whose entity was dead, or that earlier ones had made impossible. */
gatun_status gatun_skipped_commands(gatun_world *world, uint64_t *count);

/* ---- Components ---- */

/* Flags of a component. Without a storage flag it is packed: one column of your structs. */
enum {
  GATUN_SPLIT = 1,    /* A column for each field. */
  GATUN_SPARSE = 2,   /* Outside the tables, so it has no columns. */
  GATUN_TRACKED = 4,  /* Changes are tracked for each entity. */
  GATUN_EVENT = 8,    /* Sent, and never added to an entity. */
  GATUN_RESOURCE = 16 /* Only reported: a Java record resource. */
};

enum {
  GATUN_BOOL = 1,
  GATUN_INT8,
  GATUN_INT16,
  GATUN_INT32,
  GATUN_INT64,
  GATUN_UINT8,
  GATUN_UINT16,
  GATUN_UINT32,
  GATUN_UINT64,
  GATUN_FLOAT,
  GATUN_DOUBLE,
  GATUN_ENTITY,
  GATUN_ENUM,  /* Only reported: the int32_t ordinal of a Java enum. */
  GATUN_STRING /* UTF-8 that ends at a zero byte or at the field's end. */
};

typedef struct gatun_field {
  const char *name; /* Such as "x", "at.x" or "corners[2].x". */
  uint32_t type;
  uint32_t length; /* Elements; one for a scalar. */
  uint32_t offset; /* In the struct. */
  /* Only reported. Row r's field is at (char *)columns[column] + column_offset + r * stride. */
  uint32_t column;
  uint32_t column_offset;
  uint32_t stride;
} gatun_field;

typedef struct gatun_component_info {
  const char *name;
  const char *declaration; /* The members of the struct, as C. */
  const gatun_field *fields;
  uint64_t stable_id;
  uint32_t flags;
  uint32_t size;
  uint32_t alignment;
  uint32_t field_count;
  uint32_t column_count;
} gatun_component_info;

/*
 * Defines a component from the members of its struct, such as "float x, y, z;". They may be numbers,
 * bool, gatun_entity, earlier components and fixed arrays of those. Empty text makes a tag. Defining
 * a name again gives the same component, or an error if the fields or flags differ.
 */
gatun_status gatun_define(gatun_world *world, const char *name, const char *fields, uint32_t flags,
                          gatun_component *component);

/* The same, for a struct that you describe with sizeof and offsetof. */
gatun_status gatun_define_layout(gatun_world *world, const char *name, size_t size,
                                 size_t alignment, const gatun_field *fields, size_t field_count,
                                 uint32_t flags, gatun_component *component);

/* Finds a type, Java's too, by its qualified name or by a short name that is unique. */
gatun_status gatun_component_type(gatun_world *world, const char *name, gatun_component *component);

/* The description lives as long as the world. */
gatun_status gatun_describe_component(gatun_world *world, gatun_component component,
                                      const gatun_component_info **info);

/*
 * Gives the name that a field, counted from zero, has in the declaration. It differs from the
 * field's own where C cannot take that, as in "auto_". The text lives as long as the world.
 */
gatun_status gatun_member_name(gatun_world *world, gatun_component component, uint32_t field,
                               const char **name);

/* ---- Entities ---- */

/* A struct of a component, whatever its storage. NULL data, with size 0, stands for the default. */
typedef struct gatun_value {
  gatun_component component;
  const void *data;
  size_t size;
} gatun_value;

/* Entity may be NULL. */
gatun_status gatun_spawn(gatun_world *world, const gatun_value *values, size_t value_count,
                         gatun_entity *entity);

/*
 * Each value holds one struct for all of the entities, or an array with one for each; its size tells
 * which. Entities is NULL, or has room for count of them.
 */
gatun_status gatun_spawn_many(gatun_world *world, size_t count, const gatun_value *values,
                              size_t value_count, gatun_entity *entities);

/* Despawns the entity and its children. */
gatun_status gatun_despawn(gatun_world *world, gatun_entity entity);
gatun_status gatun_is_alive(gatun_world *world, gatun_entity entity, bool *alive);

/* Adds the component, or replaces its value. NULL data adds the default and replaces nothing. */
gatun_status gatun_add(gatun_world *world, gatun_entity entity, gatun_component component,
                       const void *data, size_t size);

/* Replaces the value of a component that the entity has. */
gatun_status gatun_set(gatun_world *world, gatun_entity entity, gatun_component component,
                       const void *data, size_t size);

gatun_status gatun_get(gatun_world *world, gatun_entity entity, gatun_component component,
                       void *data, size_t size);

/* False for a dead entity. */
gatun_status gatun_has(gatun_world *world, gatun_entity entity, gatun_component component,
                       bool *has);

/* Does nothing if the entity lacks the component. */
gatun_status gatun_remove(gatun_world *world, gatun_entity entity, gatun_component component);

/*
 * Points at the entity's value in each of the component's columns: one pointer to the struct, or for
 * a split component one to each field. They live until the next structural change, tick, load or
 * lease; in a system, until it returns. Asking for writing counts as a change, and fires no observer.
 */
gatun_status gatun_pointers(gatun_world *world, gatun_entity entity, gatun_component component,
                            bool for_writing, void **pointers, size_t column_count);

/* A name is unique among siblings. NULL removes it. */
gatun_status gatun_set_name(gatun_world *world, gatun_entity entity, const char *name);

/* Gives NULL if there is none. The text lives until this thread's next call of this function. */
gatun_status gatun_name_of(gatun_world *world, gatun_entity entity, const char **name);

/* Finds an entity by a path of names, such as "ship/turret". Gives zero if there is none. */
gatun_status gatun_find_entity(gatun_world *world, const char *path, gatun_entity *entity);

/* A parent of zero makes the entity a root. A cycle is refused. */
gatun_status gatun_set_parent(gatun_world *world, gatun_entity child, gatun_entity parent);

/* These give zero if there is none. */
gatun_status gatun_parent_of(gatun_world *world, gatun_entity child, gatun_entity *parent);
gatun_status gatun_first_child(gatun_world *world, gatun_entity parent, gatun_entity *child);
gatun_status gatun_next_sibling(gatun_world *world, gatun_entity child, gatun_entity *sibling);

/* ---- Resources, events and observers ---- */

/*
 * A resource is the world's one value of a Java record resource, or of any component. The latter are
 * kept on a disabled entity named "gatun.resources". A system can only replace one that exists.
 */
gatun_status gatun_set_resource(gatun_world *world, gatun_component resource, const void *data,
                                size_t size);
gatun_status gatun_resource(gatun_world *world, gatun_component resource, void *data, size_t size);

gatun_status gatun_send(gatun_world *world, gatun_component event, const void *data, size_t size);

/*
 * Copies the next event that this world handle, or this system, has not seen. A world handle starts
 * to keep events at its first call. With missed NULL, the queue grows for as long as you call this
 * in each tick, and a call after events were lost fails once with E319. Otherwise the oldest may be
 * dropped, and missed gets their number.
 */
gatun_status gatun_receive(gatun_world *world, gatun_component event, void *data, size_t size,
                           bool *received, uint64_t *missed);

/* Gives the backlog that Java set for an event, past which the oldest are dropped, or zero. */
gatun_status gatun_backlog(gatun_world *world, gatun_component event, uint32_t *backlog);

enum { GATUN_ON_ADD = 1, GATUN_ON_SET, GATUN_ON_REMOVE };

/* Called once the change is complete, and may change the world. Value lives until it returns. */
typedef gatun_status (*gatun_observer_fn)(gatun_world *world, gatun_entity entity,
                                          const void *value, void *user);

/* Subscription may be NULL. */
gatun_status gatun_observe(gatun_world *world, gatun_component component, uint32_t trigger,
                           gatun_observer_fn observer, void *user,
                           gatun_subscription **subscription);
gatun_status gatun_subscription_close(gatun_subscription *subscription);

/* ---- Queries ---- */

enum {
  /* These four give columns. */
  GATUN_READ = 1,
  GATUN_WRITE,
  GATUN_OPTIONAL_READ,
  GATUN_OPTIONAL_WRITE,
  /* These filter. Consecutive any-of terms form one group. Added and changed work by chunk. */
  GATUN_WITH,
  GATUN_WITHOUT,
  GATUN_ANY_OF,
  GATUN_ADDED,
  GATUN_CHANGED,
  /* These are for systems: what they reach through run->world. */
  GATUN_LOOKUP_READ,
  GATUN_LOOKUP_WRITE,
  GATUN_RESOURCE_READ,
  GATUN_RESOURCE_WRITE,
  GATUN_SEND,
  GATUN_RECEIVE
};

typedef struct gatun_term {
  gatun_component component;
  uint32_t kind;
} gatun_term;

typedef struct gatun_chunk {
  size_t count;
  const gatun_entity *entities;
  /*
   * The columns of the terms, in order: one for a packed component, one for each field of a split
   * one, none for a tag. Each is 64-byte aligned, or NULL where an optional component is absent.
   * Write only to those of write terms, and leave padding zero.
   */
  void *const *columns;
  const uint64_t *versions; /* For each column; rises with each write, row move and load. */
  uint64_t id;              /* No other chunk of the world ever has it. */
  uint64_t slab;            /* The id of the slab that holds all of the chunk. */
} gatun_chunk;

gatun_status gatun_query_create(gatun_world *world, const gatun_term *terms, size_t term_count,
                                gatun_query **query);
gatun_status gatun_query_close(gatun_query *query);
gatun_status gatun_query_count(gatun_query *query, size_t *count);

/*
 * Gives all matching chunks. They live until gatun_query_end, and until then the world refuses
 * structural changes and ticks. Change filters give what changed since the last begin.
 */
gatun_status gatun_query_begin(gatun_query *query, const gatun_chunk **chunks, size_t *chunk_count);
gatun_status gatun_query_end(gatun_query *query);

/* For a loop that stops early, before the end: changes after its first chunks are given again. */
gatun_status gatun_query_visited(gatun_query *query, size_t chunk_count);

/* ---- Slabs and leases, for a renderer of your own ---- */

/* Aligned to and sized in 64 KiB, and at most 64 MiB. It lives until it is released. */
typedef struct gatun_slab {
  uint64_t id;
  const void *memory;
  size_t size;
} gatun_slab;

/* Fills in up to capacity slabs, and gives the number that there are. */
gatun_status gatun_slabs(gatun_world *world, gatun_slab *slabs, size_t capacity, size_t *count);

/* Called before a slab is freed. It must not use the world. */
typedef void (*gatun_slab_fn)(const gatun_slab *slab, void *user);

/* Subscription may be NULL. */
gatun_status gatun_on_slab_release(gatun_world *world, gatun_slab_fn callback, void *user,
                                   gatun_subscription **subscription);

/* Blocks until your reading is done. Called on any thread; it must not use the world. */
typedef void (*gatun_await_fn)(void *user);

/*
 * Keeps the columns of the query where and as they are. Whatever would change them calls the
 * callback first. Close every lease, from any thread, whether or not that has happened.
 */
gatun_status gatun_query_lease(gatun_query *query, gatun_await_fn await_done, void *user,
                               gatun_lease **lease);
gatun_status gatun_lease_close(gatun_lease *lease);

/* ---- Systems ---- */

/* It and all that it points to live until the callback returns. It may gain fields at its end. */
typedef struct gatun_run {
  /*
   * A deferred handle, as from gatun_commands, that reaches only what the terms declare. Its changes
   * are applied at the end of the phase. An exclusive system gets the world itself.
   */
  gatun_world *world;
  const gatun_chunk *chunks;
  size_t chunk_count;
  double delta;
  double elapsed;
  uint64_t tick;
} gatun_run;

/* Any other status than GATUN_OK ends the tick, with this thread's gatun_error() as the cause. */
typedef gatun_status (*gatun_system_fn)(const gatun_run *run, void *user);

/* Flags of a system. Without one, it is called once a tick with all chunks, on any thread. */
enum {
  GATUN_PARALLEL = 1,          /* Called for each chunk, perhaps on several threads at once. */
  GATUN_ON_CALLING_THREAD = 2, /* Called on the thread that ticks. */
  GATUN_EXCLUSIVE = 4          /* Runs alone with the whole world, and has no terms. */
};

typedef struct gatun_system {
  uint32_t struct_size;
  uint32_t flags;
  const char *name; /* Unique in the world. */
  gatun_system_fn callback;
  void *user;
  const gatun_term *terms;
  size_t term_count;
  const char *const *before; /* Names of systems that are there already, then NULL; or NULL. */
  const char *const *after;
  const char *phase; /* By default "update". */
} gatun_system;

/* Systems that conflict run in the order in which they were added, unless ordered otherwise. */
gatun_status gatun_add_system(gatun_world *world, const gatun_system *system);

/* Adds an annotated Java method from the class path, such as "Physics.move", at most once. */
gatun_status gatun_add_java_system(gatun_world *world, const char *name);

/* Takes the name with which the system was added. */
gatun_status gatun_remove_system(gatun_world *world, const char *name);

/* The same as gatun_query_visited, for the run->world of a system that gets all chunks. */
gatun_status gatun_system_visited(gatun_world *world, size_t chunk_count);

/* Runs the systems once. If one fails, this gives its name and cause, and the next tick works. */
gatun_status gatun_tick(gatun_world *world, double delta);

/* ---- For bindings that cannot link to the library's symbols ---- */

/* Gives a function of this header by name, or NULL. It lives as long as the process. */
void *gatun_function(const char *name);

#ifdef __cplusplus
}
#endif

#endif
