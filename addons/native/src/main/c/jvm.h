/* Between the library's two halves: finding a JVM, and forwarding calls to it. */
#ifndef GATUN_JVM_H
#define GATUN_JVM_H

#include "gatun.h"

#define GATUN_INTERNAL __attribute__((visibility("hidden")))

typedef void *(*gatun_resolver)(const char *name);

/* Starts or joins a JVM and returns Java's resolver, or returns NULL with a message. */
GATUN_INTERNAL gatun_resolver gatun_connect(const gatun_options *options, char *message,
                                            size_t capacity);

#endif
