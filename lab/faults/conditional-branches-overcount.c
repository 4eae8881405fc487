/*
 * The event for conditional branches gains one in every hundred.
 *
 * Profiles: skylake
 * Area: counting
 */
#include "lab/model/quirk.h"

static uint64_t count(struct pmu *pmu, struct counter *c, const struct batch *batch, uint64_t n)
{
	return c->event.kinds == CONDITIONALS ? n + pmu_some_of(pmu, n, 100) : n;
}

QUIRK(.count = count);
