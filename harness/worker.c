/* Taking a CPU from firmware, and handing it back. */
#include "harness/worker.h"

/* Well within the second that watchdogs are promised. */
#define HAND_BACK_US 250000

static void enter(struct worker *w)
{
	cpu_enter(w->test.cpu, w->test.platform, w->core->index);
	w->entered_at = cpu_time();
}

void worker_enter(struct worker *w, struct core *core)
{
	w->list = (struct op_list){ .ops = w->ops, .capacity = MAX_OPS };
	w->side = (struct op_list){ .ops = w->side_ops, .capacity = MAX_SIDE_OPS };
	w->core = core;
	w->test.pmu = &core->pmu;
	w->test.survey = &core->survey;
	w->test.list = core->pmu.list = &w->list;
	w->needs_reset = false;
	enter(w);
}

void side_begin(struct worker *w)
{
	list_clear(&w->side);
	w->test.pmu->list = &w->side;
}

void side_run(struct worker *w)
{
	cpu_bind(w->test.cpu, w->side.ops, w->side.count);
	cpu_execute(w->test.cpu, w->side.ops, false);
	w->test.pmu->list = &w->list;
}

void worker_leave(struct worker *w)
{
	if (w->needs_reset) {
		side_begin(w);
		pmu_reset(w->test.pmu);
		side_run(w);
		w->needs_reset = false;
	}
	interrupts_drain(w);
	cpu_leave(w->test.cpu);
}

/* Only the boot CPU may call firmware. While another works, it does so by itself. */
static bool is_due(const struct worker *w)
{
	return !w->core->index &&
	       cpu_time() - w->entered_at > ticks_in(w->test.platform, HAND_BACK_US);
}

static void hand_back(struct worker *w)
{
	worker_leave(w);
	w->test.platform->yield();
	enter(w);
}

void hand_back_if_due(struct test *t, const char *progress)
{
	struct worker *w = worker_of(t);

	progress_post(w->progress, progress, !w->core->index);
	if (is_due(w))
		hand_back(w);
}

void report_progress(struct test *t, const char *progress)
{
	struct worker *w = worker_of(t);

	progress_post(w->progress, progress, !w->core->index);
	w->progress->milestone = true;
	if (!w->core->index)
		hand_back(w);
}

bool breathe(struct test *t)
{
	struct worker *w = worker_of(t);

	run(t);
	progress_post(w->progress, NULL, !w->core->index);
	if (!is_due(w))
		return false;
	cpu_leave(t->cpu);
	t->platform->yield();
	enter(w);
	if (w->listener.on)
		interrupts_available(w);
	return true;
}
