/*
 * A host that keeps the C locale and uses folders whose names are not ASCII. Its arguments are an
 * empty folder, a Java home and the entries of a class path.
 */
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../c/check.h"

static const char *run(int count, char **arguments) {
  static char class_path[1 << 16];
  char name[64];
  CHECK(chdir(arguments[1]) == 0 && mkdir("größe", 0700) == 0 && mkdir("später 100%", 0700) == 0);
  for (int i = 3; i < count; i++) {
    snprintf(name, sizeof name, "größe/%d", i);
    CHECK(symlink(arguments[i], name) == 0);
    sprintf(class_path + strlen(class_path), "%s%s/%s", i > 3 ? ":" : "", arguments[1], name);
  }
  OK(gatun_start(&(gatun_options){sizeof(gatun_options), class_path, NULL, arguments[2], NULL, NULL}));
  CHECK(strcmp(setlocale(LC_ALL, NULL), "C") == 0);

  gatun_world *world;
  size_t entities;
  OK(gatun_world_create(NULL, &world));
  OK(gatun_spawn(world, NULL, 0, NULL));
  CHECK(chdir("später 100%") == 0);
  OK(gatun_save(world, "..//größe/保存"));
  OK(gatun_save(world, "h\xE9re"));
  CHECK(access("../größe/保存", R_OK) == 0 && access("h\xE9re", R_OK) == 0);
  OK(gatun_spawn(world, NULL, 0, NULL));
  OK(gatun_load(world, "h\xE9re"));
  OK(gatun_entity_count(world, &entities));
  CHECK(entities == 1);
  FAILS(gatun_load(world, "fehlt ö"), 820, "später 100%/fehlt ö");
  OK(gatun_world_close(world));
  for (int i = 3; i < count; i++) {
    snprintf(name, sizeof name, "../größe/%d", i);
    CHECK(unlink(name) == 0);
  }
  return NULL;
}

int main(int count, char **arguments) {
  const char *failed = run(count, arguments);
  puts(failed ? failed : "passed");
  return failed != NULL;
}
