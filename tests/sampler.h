/* An interrupt handler like a profiler's, which keeps account of what it saw. */
#ifndef TESTS_SAMPLER_H
#define TESTS_SAMPLER_H

#include "tests/wrap.h"

/* Interrupts, for a case that expects a few: more than this is a storm. */
#define BUDGET 32

/* It always stops the counters by the case's gate, reads them and clears their flags. */
enum sampler_habit {
	RELOADS = 1 << 0,
	RESTARTS = 1 << 1,
	STAYS_MASKED = 1 << 2,
	UNMASKS_FIRST = 1 << 3,
	PACES = 1 << 4, /* dawdles, so that a host does not throttle the interrupts */
};

struct sampler {
	struct test *t;
	uint64_t counters, period;
	uint32_t habits;
	struct reads reads;
	const struct op *flags;

	uint64_t armed;	     /* counters whose overflow no interrupt has shown yet */
	uint32_t overflows;  /* interrupts that showed one */
	uint32_t strays;     /* and those that did not */
	uint64_t other_bits; /* of the status register */

	/* Of the case's own counter. */
	uint64_t total; /* with RELOADS, what it counted up to its last reload */
	uint64_t least_skid, most_skid;
};

/* Enables the interrupts of prepared counters, and installs the handler. */
struct sampler *sample(struct test *t, uint64_t counters, uint32_t habits, uint64_t period,
		       uint32_t budget);

/* Runs what is pending, and then arms the counters with the period. */
void sampler_arm(struct sampler *s);

/*
 * Waits until interrupts have shown every armed counter's overflow. It reads the PMU first, so that
 * one which needs that to notice an overflow fails pmi.arrives-unaided and nothing else.
 */
void sampler_await(struct sampler *s);

/* Arms, opens the gate, runs past the wrap and waits. The gate stays as the handler left it. */
void sampler_round(struct sampler *s);

/* After a silence: this many interrupts showed an overflow, and no more came than may. */
#define EXPECT_INTERRUPTS(s, count) expect_interrupts(s, SITE("interrupts for overflows"), count)
void expect_interrupts(struct sampler *s, const struct site *site, uint32_t count);

#endif
