/* One case, and the noise rule: judge_case() alone decides what noise can explain. */
#include "harness/worker.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* How many replays must agree, undisturbed, before a count is called wrong. */
#define CONVINCING 8

static void begin_list(struct worker *w)
{
	struct pmu *pmu = w->test.pmu;

	measure_begin(w);
	if (w->check->untouched || w->check->verbatim)
		return;
	pmu_reset(pmu);
	if (w->label.at[DIM_WIDTH] == 32 && pmu->features & HAS_TWO_WIDTHS)
		pmu_set_narrow(pmu, true);
}

void start_over(struct test *t)
{
	run(t);
	interrupts_finish(worker_of(t));
	hand_back_if_due(t, NULL);
	begin_list(worker_of(t));
}

void skip_case(struct test *t, const char *reason)
{
	worker_of(t)->skip_reason = reason;
	cpu_unwind(t->cpu);
}

static void play(void *arg)
{
	struct worker *w = arg;

	w->body(&w->test, w->test.pmu);
	run(&w->test);
}

static void note_escaped_fault(struct worker *w)
{
	struct failure *f = &w->failure;
	uint64_t offset, fault = cpu_escaped_fault(w->test.cpu, &offset);
	char name[48];

	if (!fault)
		return;
	*f = (struct failure){ .happened = true, .firmness = FIRM, .expected = "no exception" };
	cpu_fault_name(fault, name, sizeof(name));
	snprintf(f->got, sizeof(f->got), "%s at image offset %#" PRIx64, name, offset);
}

static void replay(struct worker *w)
{
	struct test *t = &w->test;
	struct worker *partner = t->partner ? worker_of(t->partner) : NULL;

	w->failure = (struct failure){ 0 };
	w->records.count = 0;
	w->skip_reason = t->cause = t->excuse = NULL;
	w->fewest_hits = UINT32_MAX;
	w->scratch_used = 0;
	w->random = w->seed;
	begin_list(w);
	if (partner)
		begin_list(partner);

	if (!cpu_guard(t->cpu, play, w))
		note_escaped_fault(w);
	interrupts_finish(w);
	if (partner)
		worker_do(partner, interrupts_finish);
}

static uint64_t disturbances(struct worker *w)
{
	const struct op *op;

	side_begin(w);
	op = pmu_read_disturbances(w->test.pmu);
	side_run(w);
	return op && !op->fault ? op->result : 0;
}

static void forget(struct worker *w)
{
	measure_forget(w);
	if (w->test.partner)
		measure_forget(worker_of(w->test.partner));
}

/* Whether the replay's failure stands by itself. */
static bool is_beyond_noise(const struct worker *w, uint32_t slight_splits)
{
	const struct failure *f = &w->failure;

	if (f->firmness == SPLIT && f->slight && w->test.pmu->traits & RARE_ERRORS)
		return slight_splits > 1;
	return f->firmness == FIRM || f->firmness == SPLIT;
}

static enum verdict apply_noise_rule(struct worker *w)
{
	uint32_t replays = w->check->untouched ? 1 : MAX_REPLAYS, calm = 0, splits = 0;

	forget(w);
	for (uint32_t i = 0; i < replays; i++) {
		uint64_t before = i ? disturbances(w) : 0;

		replay(w);
		if (w->skip_reason)
			return CASE_SKIPPED;
		if (!w->failure.happened)
			return CASE_PASSED;
		splits += w->failure.firmness == SPLIT;
		if (is_beyond_noise(w, splits))
			return CASE_FAILED;
		calm += i && disturbances(w) == before;

		/* A case that has said why it is not to be judged needs no proof. */
		if (w->test.excuse && i == CONVINCING)
			return CASE_EXCUSED;

		/* Where a count can be too low once by chance, the least may be that one. */
		if (w->test.pmu->traits & RARE_ERRORS && i == CONVINCING && w->fewest_hits == 1)
			forget(w);
		if (i + 1 < replays)
			hand_back_if_due(&w->test, NULL);
	}

	if (calm < CONVINCING || w->failure.firmness == SPLIT)
		return CASE_INCONCLUSIVE;
	if (w->failure.firmness == LEAST && w->fewest_hits < CONVINCING)
		return CASE_INCONCLUSIVE;
	return CASE_FAILED;
}

/* A known reason why a correct PMU of this kind might have done what this one did. */
static const char *find_excuse(const struct worker *w)
{
	const struct test *t = &w->test;
	const struct pmu *pmu = t->pmu;
	const struct op *op = w->failure.op;

	if (w->check->basis == OBSERVED)
		return "this check only observes";
	if (t->excuse)
		return t->excuse;
	if (pmu->state.erratum && !w->check->names_erratum)
		return pmu->state.erratum;
	if (pmu->unsure_events & ~t->survey->exact_events & BIT(t->event))
		return "the event is model-specific, and the host may be another model or filter it";
	if (op && pmu->overcounted_events & BIT(op->tag) && w->failure.firmness != FIRM)
		return pmu->overcount_erratum;
	return NULL;
}

enum verdict judge_case(struct test *t, void (*body)(struct test *t, struct pmu *pmu))
{
	struct worker *w = worker_of(t);
	enum verdict verdict;

	w->body = body;
	verdict = apply_noise_rule(w);
	if (verdict == CASE_INCONCLUSIVE && w->check->basis == OBSERVED)
		return verdict;
	if (verdict == CASE_FAILED || verdict == CASE_INCONCLUSIVE) {
		t->excuse = find_excuse(w);
		if (t->excuse)
			return CASE_EXCUSED;
	}
	return verdict;
}

void label_case(struct test *t, uint32_t variant, uint32_t counter)
{
	struct label *label = &worker_of(t)->label;

	label->at[DIM_VARIANT] = variant;
	label->at[DIM_COUNTER] = counter == OPTION_UNSET ? NOT_RANGED : counter;
}

void restate_failure(struct test *t)
{
	struct worker *w = worker_of(t);
	struct outcome *outcome = w->outcome;

	if (!outcome->last_steps) {
		outcome->failure = w->failure;
		outcome->cause = t->cause;
	}
	if (outcome->last_steps < sizeof(outcome->steps) / 2)
		write_steps(w, outcome->steps + outcome->last_steps,
			    sizeof(outcome->steps) - outcome->last_steps);
}

void withdraw_steps(struct test *t)
{
	struct outcome *outcome = worker_of(t)->outcome;

	outcome->steps[outcome->last_steps] = '\0';
}

static void count_failure(struct worker *w)
{
	struct outcome *outcome = w->outcome;

	if (!outcome->failed++ || w->check->own_labels) {
		outcome->last_steps = strlen(outcome->steps);
		restate_failure(&w->test);
	}
	outcome_add_failed(outcome, w->test.pmu, w->core->type, w->core->index, w->label);
}

void count_case(struct test *t, enum verdict verdict)
{
	struct worker *w = worker_of(t);
	struct outcome *outcome = w->outcome;

	switch (verdict) {
	case CASE_SKIPPED:
		if (!outcome->skip_reason)
			outcome->skip_reason = w->skip_reason;
		return;
	case CASE_INCONCLUSIVE:
		outcome->inconclusive++;
		return;
	case CASE_FAILED:
		count_failure(w);
		break;
	case CASE_EXCUSED:
		if (!outcome->excuse) {
			outcome->excuse = t->excuse;
			outcome->excused = w->failure;
		}
		record_range(t, 1, "not-judged");
		outcome->passed++;
		break;
	case CASE_PASSED:
		outcome->passed++;
		break;
	}
	for (uint32_t i = 0; i < w->records.count; i++)
		records_add(&outcome->records, &w->records.records[i]);
}
