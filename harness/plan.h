/* Which checks run, and in what order. */
#ifndef HARNESS_PLAN_H
#define HARNESS_PLAN_H

#include "harness/check.h"

#define MAX_CHECKS 512

struct plan {
	uint32_t count;
	struct planned {
		const struct check *check;
		char name[64];
	} checks[MAX_CHECKS];
};

void plan_select(struct plan *plan, const struct run_options *options);

#endif
