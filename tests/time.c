/* What an OS's accounting of enabled and running times stands on. */
#include "tests/wrap.h"

#define MAX_MOMENTS 24

struct moment {
	const struct op *time, *count;
};

struct timeline {
	struct moment moments[MAX_MOMENTS];
	uint32_t count;
};

static void note_moment(struct test *t, struct timeline *line)
{
	const struct op *time = op_time(t->list);

	line->moments[line->count++] = (struct moment){ time, pmu_read(t->pmu, t->counter) };
}

static void expect_no_earlier(struct test *t, struct moment now, struct moment before)
{
	uint64_t time = raw(t, before.time), count = raw(t, before.count);

	EXPECT_BETWEEN(now.time, time, time + INT64_MAX);
	EXPECT_BETWEEN(now.count, count, count + now.count->mask / 2);
}

static void restart_often(struct test *t, struct timeline *line)
{
	uint64_t counter = BIT(t->counter);

	for (uint32_t i = 0; i < 3; i++) {
		pmu_start(t->pmu, t->gate, counter);
		note_moment(t, line);
		op_work(t->list, WORK_LOOP, LOOP);
		note_moment(t, line);
		pmu_program(t->pmu, t->counter, t->event, i % 2 ? IN_BOTH : IN_KERNEL);
		note_moment(t, line);
		pmu_stop(t->pmu, t->gate, counter);
		note_moment(t, line);
		pmu_program(t->pmu, t->counter, t->event, IN_BOTH);
		note_moment(t, line);
	}
}

/* Another counter interrupts once, and the handler's moment falls between two of ours. */
static void interrupt_once(struct test *t, struct timeline *line)
{
	struct pmu *pmu = t->pmu;
	uint32_t other = other_counter(t);
	uint64_t both = BIT(t->counter) | BIT(other);

	pmu_program(pmu, other, t->survey->event, IN_USER);
	pmu_hold_by(pmu, t->gate, both);
	pmu_arm(pmu, other, PERIOD);
	pmu_set_interrupt(pmu, other, true);
	pmu_start(pmu, t->gate, both);
	note_moment(t, line);
	run(t);

	handler_begin(t);
	pmu_stop(pmu, t->gate, both);
	note_moment(t, line);
	pmu_set_interrupt(pmu, other, false);
	pmu_start(pmu, t->gate, both);
	handler_end(t, 8, NULL, NULL);

	at_level(LEVEL_USER, op_work(t->list, WORK_LOOP, past_wrap(t, other)));
	pmu_read(pmu, other);
	if (!raw(t, await_pmi(t)))
		line->count--;
	await_silence(t);
	note_moment(t, line);
}

/*
 * Neither the time stamp nor a count ever goes back, across stops, starts, reprogramming and
 * interrupts, and as read from a handler too.
 *
 * Linux's enabled and running times for an event could go backwards when its context was stopped
 * and restarted. They are sums over these two, so if this check passes, the hardware is clear and
 * the fault is in the OS driver.
 *
 * Source: Intel SDM 17.15 and 18.2.1.1; AMD APM vol. 2, 13.2.4; Arm ARM D24.1.2.2.
 */
CHECK(time, monotonic_across_restart, "the time stamp and the counts never go back",
      .basis = ARCHITECTURE, .each = COUNTER | GATE, .needs = INTERRUPT_IF_ANY)
{
	struct timeline line = { 0 };

	prepare(t, IN_BOTH);
	pmu_write(pmu, t->counter, START);
	note_moment(t, &line);
	restart_often(t, &line);
	EXPECT_COUNTED(line.moments[line.count - 1].count, START, 3 * LOOP - 3 * FEW_EVENTS);
	if (t->survey->deliveries && general_counters(t) & ~BIT(t->counter))
		interrupt_once(t, &line);
	for (uint32_t i = 1; i < line.count; i++)
		expect_no_earlier(t, line.moments[i], line.moments[i - 1]);
}

static struct op *count_pause(struct test *t, uint32_t microseconds)
{
	pmu_start(t->pmu, t->gate, BIT(t->counter));
	op_pause(t->list, microseconds);
	pmu_stop(t->pmu, t->gate, BIT(t->counter));
	return pmu_read(t->pmu, t->counter);
}

/*
 * Reference cycles stand still while their counter is stopped, though the clock behind them runs.
 *
 * Source: Intel SDM 18.2.1.2; Arm ARM D14.3, CNT_CYCLES.
 */
CHECK(time, reference_cycles_stand_still, "a stopped counter of reference cycles holds",
      .basis = ARCHITECTURE, .each = COUNTER | GATE | ADVERTISED_EVENT,
      .events = BIT(EVENT_REFERENCE))
{
	const struct op *stopped;

	need_live_event(t, t->event);
	prepare(t, IN_BOTH);
	stopped = count_pause(t, 20);
	op_pause(t->list, 50);
	EXPECT_COUNTED(stopped, 0, LOOP);
	EXPECT_READS(pmu_read(pmu, t->counter), raw(t, stopped));
}

/*
 * On Intel silicon, the fixed counter of reference cycles keeps pace with the time stamp while the
 * core is awake; the bound is 5 percent. Elsewhere the ratio is only recorded.
 *
 * Source: Intel SDM 18.2.2, CPU_CLK_UNHALTED.REF_TSC.
 */
CHECK(time, reference_cycles_follow_time_stamp, "reference cycles count at the time stamp's rate",
      .basis = ARCHITECTURE, .each = COUNTER | ADVERTISED_EVENT, .events = BIT(EVENT_REFERENCE))
{
	bool fixed = !(pmu->general & BIT(t->counter));
	const struct op *begin, *end, *cycles;
	int64_t permille;

	need_live_event(t, t->event);
	prepare(t, IN_BOTH);
	begin = op_time(t->list);
	cycles = count_pause(t, fixed ? 500 : 100);
	end = op_time(t->list);
	permille = (int64_t)(raw(t, cycles) * 1000 / (raw(t, end) - raw(t, begin) + 1));
	record_range(t, permille, "permille-on-%s", fixed ? "fixed" : "general");
	if (fixed && pmu->features & HAS_INTEL && pmu->model && !pmu->guest)
		EXPECT_USUALLY(permille, 950, 1050);
}

static void record_duty_cycle(struct test *t)
{
	const struct op *first, *whole, *part = NULL;
	uint64_t running = 0, enabled, unbroken, per_second = t->platform->ticks_per_second;

	pmu_write(t->pmu, t->counter, 0);
	first = op_time(t->list);
	whole = count_pause(t, 300);
	unbroken = raw(t, op_time(t->list)) - raw(t, first);
	pmu_write(t->pmu, t->counter, 0);

	first = op_time(t->list);
	for (uint32_t i = 0; i < 4; i++) {
		const struct op *begin = op_time(t->list);

		part = count_pause(t, 50);
		running += raw(t, op_time(t->list)) - raw(t, begin);
		op_pause(t->list, 50);
	}
	enabled = raw(t, op_time(t->list)) - raw(t, first);

	record_range(t, (int64_t)(enabled * 1000000 / per_second), "enabled-us");
	record_range(t, (int64_t)(running * 1000000 / per_second), "running-us");
	record_range(
		t, (int64_t)(raw(t, part) * 1000 / (raw(t, whole) + 1) * unbroken / (running + 1)),
		"scaled-permille");
}

/*
 * Records the enabled and running times of a counter that runs for half of each of four slices,
 * and its count scaled by them as perf would, in thousandths of an unbroken count.
 *
 * Source: perf_event_open(2), time_enabled and time_running.
 */
CHECK(time, duty_cycle, "how well a count scales by its running time", .basis = OBSERVED)
{
	if (t->survey->live_events & BIT(EVENT_CYCLES))
		t->event = EVENT_CYCLES;
	prepare(t, IN_BOTH);
	for (uint32_t i = 0; i < SAMPLES; i++)
		record_duty_cycle(t);
}
