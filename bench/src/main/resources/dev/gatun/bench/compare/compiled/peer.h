/* What a native peer gives NativeTrial. The jobs and their reports are those of Job and Answers. */
#pragma once
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Returns NULL for an unknown name. The arrays, from Inputs, are valid during the call.
   The frame does without them. */
void *peer_open(const char *name, int entities, const float *particles, const int *shuffled);
void peer_prepare(void *trial);
void peer_run(void *trial);
/* Returns how many numbers it wrote. */
int64_t peer_run_and_report(void *trial, float *report);
void peer_close(void *trial);

#ifdef __cplusplus
}
#endif

/* As Sums.split. */
static inline int64_t report_sum(double sum, float *report) {
  int64_t rest = (int64_t)sum;
  for (int i = 0; i < 6; i++, rest /= 1000) report[i] = (float)(rest % 1000);
  return 6;
}
