/* The bits of an x86 event select that change what is counted. */
#include "pmu/x86/select.h"
#include "tests/measure.h"

static struct growth cycles_with(struct test *t, uint64_t bits)
{
	pmu_configure(t->pmu, t->counter, (struct pmu_config){ EVENT_CYCLES, IN_BOTH, bits });
	return growth(t, LEVEL_KERNEL);
}

/*
 * The counter mask, invert and edge bits work on the events of each cycle. A cycle has one cycle in
 * it: so a mask of 1 changes nothing, a mask of 2 counts nothing, inverting swaps the two, and
 * there is no edge while the loop runs.
 *
 * Source: Intel SDM 18.2.1.1; AMD APM vol. 2, 13.2.1.
 */
CHECK(count, mask_invert_edge, "the counter mask, invert and edge bits qualify the event",
      .basis = ARCHITECTURE, .each = GENERAL_COUNTER | ADVERTISED_EVENT,
      .events = BIT(EVENT_CYCLES), AXIS("bits", "mask-1", "mask-2", "invert-1", "invert-2", "edge"))
{
	static const struct {
		uint64_t bits;
		bool counts;
	} cases[] = {
		{ SELECT_CMASK(1), true },
		{ SELECT_CMASK(2), false },
		{ SELECT_CMASK(1) | SELECT_INV, false },
		{ SELECT_CMASK(2) | SELECT_INV, true },
		{ SELECT_CMASK(1) | SELECT_EDGE, false },
	};
	struct growth plain, qualified;

	need_live_event(t, EVENT_CYCLES);
	pmu_hold_by(pmu, t->gate, BIT(t->counter));
	plain = cycles_with(t, 0);
	qualified = cycles_with(t, cases[t->variant].bits);
	EXPECT_GROWTH(plain, 4, UNBOUNDED);
	if (cases[t->variant].counts)
		EXPECT_GROWTH(qualified, plain.more / 2, UNBOUNDED);
	else
		EXPECT_GROWTH(qualified, -plain.more / 4, plain.more / 4);
}

/*
 * Records how many events a loop of locked instructions gains over what it retires. Zen can undo
 * what it has speculated past a lock, and keep the counts.
 *
 * Source: rr's notes on SpecLockMap.
 */
CHECK(count, locked_instructions, "what locked instructions add", .basis = OBSERVED,
      .each = RETIRED_EVENT)
{
	uint64_t rate = events_per_iteration(WORK_LOCKED, t->event);
	const struct op *one, *many;

	prepare(t, IN_BOTH);
	one = count_workload(t, WORK_LOCKED, 1);
	many = count_workload(t, WORK_LOCKED, LOOP + 1);
	record_range(t, (int64_t)(least(t, many) - least(t, one) - rate * LOOP), "%s",
		     pmu_event_name(t->event));
}
