/* A test is a function that returns NULL, or the text of its first failed check. */
#include <gatun.h>
#include <stdio.h>
#include <string.h>

static char failure[4096];

#define CHECK(condition)                                                                     \
  do {                                                                                       \
    if (!(condition)) {                                                                      \
      snprintf(failure, sizeof failure, "line %d: %s; last error: %s", __LINE__, #condition, \
               gatun_error());                                                               \
      return failure;                                                                        \
    }                                                                                        \
  } while (0)

#define OK(call) CHECK((call) == GATUN_OK)
#define FAILS(call, status, text) CHECK((call) == (status) && strstr(gatun_error(), text))

typedef struct { float x, y, z; } Vec3;
