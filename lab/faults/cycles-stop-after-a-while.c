/*
 * General counter 1 counts only the first 16,384 cycles after it is written.
 *
 * Profiles: skylake zen4
 * Area: counting
 */
#include "lab/model/quirk.h"

PER_CPU(uint64_t, left);

static void accessed(struct pmu *pmu, struct access *a)
{
	if (writes(a, REG_COUNTER) && a->index == 1)
		HERE(left) = 16384;
}

static uint64_t count(struct pmu *pmu, struct counter *c, const struct batch *batch, uint64_t n)
{
	if (c->index != 1 || !counts_cycles(c))
		return n;
	n = n < HERE(left) ? n : HERE(left);
	HERE(left) -= n;
	return n;
}

QUIRK(.accessed = accessed, .count = count);
