/* Running one case to a verdict. For the harness, and for checks that make their own cases. */
#ifndef HARNESS_CASE_H
#define HARNESS_CASE_H

#include "harness/check.h"

#define MAX_REPLAYS 32

enum verdict {
	CASE_PASSED,
	CASE_FAILED,
	CASE_SKIPPED,
	CASE_INCONCLUSIVE,
	CASE_EXCUSED
};

/* Runs @body from a reset PMU, as often as the noise rule asks. */
enum verdict judge_case(struct test *t, void (*body)(struct test *t, struct pmu *pmu));

/* Adds the case that was judged last to the check's result. */
void count_case(struct test *t, enum verdict verdict);

/* For a check with its own cases, in place of scratch(): memory that they leave as it is. */
#define OWN_MEMORY_SIZE (256u << 10)
void *own_memory(struct test *t);

/* Between cases: stops the PMU and lets firmware run, if it is due to. */
void hand_back_if_due(struct test *t, const char *progress);

#endif
