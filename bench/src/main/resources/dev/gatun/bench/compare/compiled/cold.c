/* A cold run of the game, for ColdStart. It is linked with one peer, and takes the number of entities. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "game.h"
#include "peer.h"

static long long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(int count, char **arguments) {
  if (count != 2) return 2;
  long long start = now();
  void *trial = peer_open("frame", atoi(arguments[1]), NULL, NULL);
  for (int tick = 0; tick < TICKS; tick++) peer_run(trial);
  long long nanos = now() - start;

  float report[6];
  int64_t numbers = peer_run_and_report(trial, report);
  printf("result %lld", nanos);
  for (int64_t i = 0; i < numbers; i++) printf(" %.0f", report[i]);
  printf("\n");
  peer_close(trial);
  return 0;
}
