/* Whether a check can run on a CPU, or why it skips there. */
#include "harness/worker.h"

static const char *unmet_by_survey(struct worker *w)
{
	const struct check *check = w->check;
	const struct survey *survey = w->test.survey;
	const struct pmu *pmu = w->test.pmu;

	survey_counters(w);
	if (!survey->together && !(check->needs & NO_COUNTING))
		return "no counter works: see enum.counters-count";
	if (check->needs & (RETIRED | EXACT_EVENT) && !(RETIRED_EVENTS & BIT(survey->event)))
		return "needs a working event for retired instructions or branches";
	if (check->needs & EXACT_EVENT && !(survey->exact_events & BIT(survey->event)))
		return "needs an exact event: see the count family";
	if (check->needs & TWO_COUNTERS && count_bits(survey->together & pmu->general) < 2)
		return "needs two general counters";
	if (!has_events(w))
		return "the event is not advertised, or does not count: see enum.events-count";
	if (check->needs & INTERRUPT_IF_ANY)
		survey_interrupts(w);
	if (!(check->needs & INTERRUPT || check->each & ANY_DELIVERY))
		return NULL;

	survey_interrupts(w);
	if (!survey->has_controller)
		return NO_CONTROLLER;
	if (!survey->deliveries && !(check->each & ADVERTISED_DELIVERY))
		return "no interrupt arrives: see pmi.overflow-interrupts";
	return NULL;
}

const char *unmet_need(struct worker *w)
{
	const struct check *check = w->check;
	const struct pmu *pmu = w->test.pmu;
	const char *reason = pmu->driver ? pmu_lacks(pmu, check->needs) : "no PMU is advertised";

	if (!reason && check->each & ATOMIC_GATE)
		reason = pmu_lacks(pmu, HAS_ATOMIC_GATE);
	if (!reason && check->needs & FULL_PROFILE && w->test.options->profile != PROFILE_FULL)
		reason = "needs profile=full";
	if (!reason && !check->untouched && !check->verbatim && !(check->needs & NO_SURVEY))
		reason = unmet_by_survey(w);
	if (!reason && check->precondition)
		reason = check->precondition(&w->test);
	return reason;
}
