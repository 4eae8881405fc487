/* Stopping counters, and starting them again. */
#include "tests/measure.h"

/*
 * A stopped counter holds its value through work at both levels, exits and its own reads.
 *
 * Source: Intel SDM 18.2.1.1 and 18.2.2; AMD APM vol. 2, 13.2.1; Arm ARM D13.2.2.
 */
CHECK(freeze, holds_value, "a stopped counter holds its value", .basis = ARCHITECTURE,
      .each = COUNTER | GATE)
{
	const struct op *stopped, *again, *after_work, *after_user, *after_exits;

	prepare(t, IN_BOTH);
	stopped = count_from(t, START, LOOP);
	again = pmu_read(pmu, t->counter);
	op_work(t->list, WORK_LOOP, LOOP);
	after_work = pmu_read(pmu, t->counter);
	at_level(LEVEL_USER, op_work(t->list, WORK_LOOP, LOOP));
	after_user = pmu_read(pmu, t->counter);
	op_work(t->list, WORK_EXITS, 4);
	after_exits = pmu_read(pmu, t->counter);

	EXPECT_COUNTED(stopped, START, LOOP);
	EXPECT_READS(again, raw(t, stopped));
	EXPECT_READS(after_work, raw(t, stopped));
	EXPECT_READS(after_user, raw(t, stopped));
	EXPECT_READS(after_exits, raw(t, stopped));
}

/*
 * One closed gate is enough: opening the others, choosing an event and writing a count start
 * nothing.
 *
 * Source: Intel SDM 18.2.2; AMD APM vol. 2, 13.2.1; Arm ARM D13.1.
 */
CHECK(freeze, one_gate_suffices, "a counter runs only while every one of its enables is set",
      .basis = ARCHITECTURE, .each = COUNTER | GATE)
{
	pmu_write(pmu, t->counter, START);
	prepare(t, IN_BOTH);
	op_work(t->list, WORK_LOOP, LOOP);
	EXPECT_READS(pmu_read(pmu, t->counter), START);

	pmu_program(pmu, t->counter, t->event, IN_BOTH);
	pmu_write(pmu, t->counter, 2 * START);
	op_work(t->list, WORK_LOOP, LOOP);
	EXPECT_READS(pmu_read(pmu, t->counter), 2 * START);

	run_loop(t, BIT(t->counter), LOOP);
	EXPECT_COUNTED(pmu_read(pmu, t->counter), 2 * START, LOOP);
}

/*
 * Counters of one exact event that one write starts and stops read exactly alike. perf's groups
 * promise this: their members are compared and divided without any allowance.
 *
 * Source: Linux's perf, which brackets a group with the global control; Arm ARM D13.2.2.
 */
CHECK(freeze, counters_agree, "counters behind one atomic gate count the same events",
      .basis = RELIED_ON, .each = ATOMIC_GATE | RETIRED_EVENT, .needs = TWO_COUNTERS)
{
	uint64_t counters = general_counters(t) & pmu->able[t->event];
	uint32_t first = next_bit(counters, 0);
	struct reads reads;

	if (count_bits(counters) < 2)
		skip_case(t, "needs two general counters that have the event");
	if (!(t->survey->exact_events & BIT(t->event)))
		skip_case(t, "needs an exact event");
	for_each_bit(counter, counters)
		pmu_program(pmu, counter, t->event, IN_BOTH);
	pmu_hold_by(pmu, t->gate, counters);

	for (uint64_t round = 1; round <= 3; round++) {
		run_loop(t, counters, LOOP);
		read_all(t, counters, &reads);
		for_each_bit(counter, counters)
			EXPECT_AGREES(reads.of[counter], reads.of[first]);
		EXPECT_BETWEEN(reads.of[first], 1, UINT32_MAX);
	}
}

/*
 * Stopping one counter leaves the others running, and their running leaves it stopped.
 *
 * Source: Intel SDM 18.2.2; AMD APM vol. 2, 13.2.1; Arm ARM D24.5, PMCNTENCLR_EL0.
 */
CHECK(freeze, one_leaves_others_running, "stopping one counter stops no other",
      .basis = ARCHITECTURE, .each = COUNTER | SELECTIVE_GATE)
{
	uint64_t all = with_others(t), others = all & ~BIT(t->counter);
	const struct op *stopped;
	struct reads before, after;

	prepare_all(t, all, IN_BOTH);
	pmu_start(pmu, t->gate, all);
	op_work(t->list, WORK_LOOP, LOOP);
	pmu_stop(pmu, t->gate, BIT(t->counter));
	read_all(t, all, &before);
	stopped = before.of[t->counter];
	op_work(t->list, WORK_LOOP, LOOP);
	pmu_stop(pmu, t->gate, others);
	read_all(t, all, &after);

	EXPECT_COUNTED(stopped, 0, LOOP);
	EXPECT_READS(after.of[t->counter], raw(t, stopped));
	for_each_bit(counter, others)
		EXPECT_COUNTED(after.of[counter], raw(t, before.of[counter]), LOOP);
}

struct thaw {
	const struct op *frozen, *end;
};

static struct thaw freeze_and_thaw(struct test *t, uint64_t while_frozen, uint64_t after)
{
	struct thaw thaw = { .frozen = count_from(t, START, LOOP) };

	op_work(t->list, WORK_LOOP, while_frozen);
	run_loop(t, BIT(t->counter), after);
	thaw.end = pmu_read(t->pmu, t->counter);
	return thaw;
}

static uint64_t gain(struct test *t, struct thaw thaw)
{
	return raw(t, thaw.end) - raw(t, thaw.frozen);
}

/*
 * A restarted counter goes on from where it stopped. It loses nothing, and does not catch up on
 * what happened meanwhile, as one that is computed from a clock may.
 *
 * Source: Intel SDM 18.2.2; AMD APM vol. 2, 13.2.1; Arm ARM D13.2.2.
 */
CHECK(freeze, thaw_resumes, "a restarted counter neither loses events nor catches up",
      .basis = ARCHITECTURE, .each = COUNTER | GATE)
{
	struct thaw brief, idle, busy;

	prepare(t, IN_BOTH);
	brief = freeze_and_thaw(t, 1, LOOP);
	idle = freeze_and_thaw(t, LONG_LOOP, LOOP);
	busy = freeze_and_thaw(t, 1, LOOP + LONG_LOOP);

	EXPECT_COUNTED(brief.end, raw(t, brief.frozen), LOOP);
	EXPECT_COUNT(idle.end, least(t, brief.end));
	EXPECT_COUNT(busy.end, least(t, brief.end) + events_in(busy.end, LONG_LOOP));
	expect_between(t, SITE("idle.end"), idle.end, raw(t, idle.frozen) + 1,
		       raw(t, idle.frozen) + (gain(t, brief) + gain(t, busy)) / 2, USUAL);
}

static struct op *start_twice(struct test *t, uint64_t iterations)
{
	pmu_write(t->pmu, t->counter, START);
	pmu_start(t->pmu, t->gate, BIT(t->counter));
	op_work(t->list, WORK_LOOP, iterations);
	run_loop(t, BIT(t->counter), LOOP);
	return pmu_read(t->pmu, t->counter);
}

/*
 * Starting a running counter and stopping a stopped one change nothing.
 *
 * Source: Intel SDM 18.2.2; AMD APM vol. 2, 13.2.1; Arm ARM D24.5, PMCNTENSET_EL0.
 */
CHECK(freeze, repeated_writes, "a second start, or a second stop, changes nothing",
      .basis = ARCHITECTURE, .each = COUNTER | GATE)
{
	const struct op *shorter, *longer;

	prepare(t, IN_BOTH);
	shorter = start_twice(t, LOOP);
	longer = start_twice(t, 2 * LOOP);
	EXPECT_COUNTED(shorter, START, 2 * LOOP);
	EXPECT_COUNT(longer, least(t, shorter) + events_in(longer, LOOP));

	op_work(t->list, WORK_LOOP, LOOP);
	pmu_stop(pmu, t->gate, BIT(t->counter));
	EXPECT_READS(pmu_read(pmu, t->counter), raw(t, longer));
}
