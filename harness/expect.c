#include "harness/script.h"
#include "harness/worker.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* What a list may retire beside its workloads, exits and fault handlers included. */
#define OVERHEAD 500
#define OVERHEAD_PER_OP 16

/* A count of cycles this large has gone backwards. */
#define ABSURD_CYCLES (BIT(31) - 1)

struct number {
	char text[24];
};

static struct number number(uint64_t value, bool hexadecimal)
{
	struct number n;

	if (hexadecimal)
		snprintf(n.text, sizeof(n.text), "%#" PRIx64, value);
	else
		script_format_number(value, n.text, sizeof(n.text));
	return n;
}

uint64_t events_per_iteration(enum workload_id workload, uint32_t event)
{
	switch (event) {
	case EVENT_INSTRUCTIONS:
		return workloads[workload].instructions;
	case EVENT_CONDITIONAL:
		return workloads[workload].conditional;
	case EVENT_BRANCHES:
		return workloads[workload].branches;
	default:
		return 0;
	}
}

void expect_bits(struct test *t, const struct site *site, const struct op *op, uint64_t mask,
		 uint64_t value, enum firmness firmness)
{
	struct failure *f = &worker_of(t)->failure;
	uint64_t got = raw(t, op) & mask;
	bool partial = mask != ~0ull;

	value &= mask & (op->kind == OP_READ ? op->mask : ~0ull);
	if (got == value)
		return;
	snprintf(f->expected, sizeof(f->expected), "%s%s%s", number(value, partial).text,
		 partial ? " in bits " : "", partial ? number(mask, true).text : "");
	snprintf(f->clause, sizeof(f->clause), "%s%s%s", number(value, partial).text,
		 partial ? "/" : "", partial ? number(mask, true).text : "");
	SET_TEXT(f->got, number(got, partial).text);
	f->slight = MAX(got, value) - MIN(got, value) <= FEW_EVENTS;
	fail_case(worker_of(t), site, op, firmness);
}

void expect_fault(struct test *t, const struct site *site, const struct op *op, uint64_t mask,
		  uint64_t fault)
{
	struct failure *f = &worker_of(t)->failure;

	raw(t, op);
	if (op->fault && (op->fault & mask) == (fault & mask))
		return;
	cpu_fault_name(fault, f->expected, sizeof(f->expected));
	if (op->fault)
		cpu_fault_name(op->fault, f->got, sizeof(f->got));
	else
		SET_TEXT(f->got, "no fault");
	SET_TEXT(f->clause, "fault");
	fail_case(worker_of(t), site, op, FIRM);
}

static bool is_between(const struct op *op, uint64_t got, uint64_t low, uint64_t high)
{
	return ((got - low) & op->mask) <= ((high - low) & op->mask);
}

__attribute__((noreturn)) static void fail_between(struct test *t, const struct site *site,
						   const struct op *op, uint64_t got, uint64_t low,
						   uint64_t high, enum firmness firmness)
{
	struct failure *f = &worker_of(t)->failure;

	low &= op->mask;
	high &= op->mask;
	snprintf(f->clause, sizeof(f->clause), "%s%s%s", number(low, false).text,
		 low == high ? "" : "..", low == high ? "" : number(high, false).text);
	SET_TEXT(f->expected, f->clause);
	SET_TEXT(f->got, number(got, false).text);
	fail_case(worker_of(t), site, op, firmness);
}

void expect_between(struct test *t, const struct site *site, const struct op *op, uint64_t low,
		    uint64_t high, enum firmness firmness)
{
	uint64_t got = firmness == LEAST ? least(t, op) : raw(t, op);

	if (!is_between(op, got, low, high))
		fail_between(t, site, op, got, low, high, firmness);
}

void expect_count(struct test *t, const struct site *site, const struct op *op, uint64_t value)
{
	uint64_t bound;

	raw(t, op);
	bound = worker_of(t)->instructions / 2;
	if (t->survey->exact_events & BIT(op->tag))
		expect_between(t, site, op, value, value, LEAST);
	else if (RETIRED_EVENTS & BIT(op->tag))
		expect_between(t, site, op, value - bound, value + bound, USUAL);
}

static uint64_t less_gate_offset(const struct test *t, uint64_t events)
{
	return events - (t->pmu->traits & OFFSET_AT_GATES ? MIN(FEW_EVENTS, events - 1) : 0);
}

void expect_at_least(struct test *t, const struct site *site, const struct op *op, uint64_t value)
{
	expect_between(t, site, op, less_gate_offset(t, value), INT32_MAX, FIRM);
}

void expect_counted(struct test *t, const struct site *site, const struct op *op, uint64_t start,
		    uint64_t iterations)
{
	uint64_t got = raw(t, op), advance = (got - start) & op->mask;
	uint64_t events = events_per_iteration(WORK_LOOP, op->tag) * iterations;
	uint64_t floor = 1, ceiling = ABSURD_CYCLES;

	if (events) {
		floor = less_gate_offset(t, events);
		ceiling = events + events / 2 + OVERHEAD +
			  (uint64_t)OVERHEAD_PER_OP * worker_of(t)->executed;
	}
	if (advance < floor || advance > ceiling)
		fail_between(t, site, op, got, start + floor, start + ceiling,
			     advance < floor || (events && advance > op->mask / 2) ? FIRM : USUAL);
}

void expect_number(struct test *t, const struct site *site, int64_t got, int64_t low, int64_t high,
		   enum firmness firmness)
{
	struct failure *f = &worker_of(t)->failure;

	if (got >= low && got <= high)
		return;
	if (low == high)
		snprintf(f->expected, sizeof(f->expected), "%" PRId64, low);
	else if (high == INT64_MAX)
		snprintf(f->expected, sizeof(f->expected), "at least %" PRId64, low);
	else if (low == INT64_MIN)
		snprintf(f->expected, sizeof(f->expected), "at most %" PRId64, high);
	else
		snprintf(f->expected, sizeof(f->expected), "%" PRId64 "..%" PRId64, low, high);
	snprintf(f->got, sizeof(f->got), "%" PRId64, got);
	fail_case(worker_of(t), site, NULL, firmness);
}

void expect_text(struct test *t, const struct site *site, const char *got, const char *want)
{
	struct failure *f = &worker_of(t)->failure;

	if (!strcmp(got, want))
		return;
	SET_TEXT(f->expected, want);
	SET_TEXT(f->got, got);
	fail_case(worker_of(t), site, NULL, FIRM);
}
