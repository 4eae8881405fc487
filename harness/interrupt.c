/* The PMU's interrupt during a case: its handler, its budget, and its end. */
#include "harness/worker.h"

#define DEFAULT_BUDGET 16

/* Only a failure waits this long, and only a check's first: that one decides its result. */
#define PATIENCE_US 20000
#define SILENCE_US 100

/* An AMD NMI can come some 50 microseconds after the counter has stopped. */
#define LATE_US 100
#define LAST_CALL_US 1000

static bool on_interrupt(void *arg)
{
	struct worker *w = arg;
	struct listener *listener = &w->listener;

	if (!listener->on)
		return false;
	if (++listener->taken > listener->budget) {
		listener->stormed = true;
		cpu_mute(w->test.cpu);
		cpu_execute_in_handler(listener->stop.ops);
		return false;
	}
	if (!listener->handling)
		return false;
	cpu_execute_in_handler(listener->handler.ops);
	if (listener->then)
		listener->then(listener->arg);
	return true;
}

bool interrupts_available(struct worker *w)
{
	return cpu_listen(w->test.cpu, on_interrupt, w);
}

void interrupts_take(struct worker *w)
{
	struct listener *listener = &w->listener;
	struct pmu *pmu = w->test.pmu;
	struct pmu_state state = pmu->state;

	listener->stop = (struct op_list){ .ops = listener->stop_ops, .capacity = MAX_SIDE_OPS };
	pmu->list = &listener->stop;
	pmu_quiesce(pmu);
	pmu->list = &w->list;
	pmu->state = state;
	cpu_bind(w->test.cpu, listener->stop.ops, listener->stop.count);

	listener->taken = 0;
	listener->budget = DEFAULT_BUDGET;
	listener->on = listener->used = interrupts_available(w);
}

void listen_for_pmi(struct test *t)
{
	struct worker *w = worker_of(t);

	if (!w->listener.on)
		worker_do(w, interrupts_take);
	pmu_unmask(t->pmu, t->delivery);
}

struct op *await_pmi(struct test *t)
{
	return op_wait(t->list, worker_of(t)->outcome->failed ? PATIENCE_US / 10 : PATIENCE_US);
}

struct op *await_silence(struct test *t)
{
	return op_pause(t->list, SILENCE_US);
}

bool pmi_is_edge(struct test *t)
{
	return t->platform->cpus[worker_of(t)->core->index].pmu_irq_edge;
}

void handler_begin(struct test *t)
{
	struct listener *listener = &worker_of(t)->listener;

	listen_for_pmi(t);
	listener->handling = false;
	listener->handler =
		(struct op_list){ .ops = listener->handler_ops, .capacity = MAX_SIDE_OPS };
	listener->state_before_handler = t->pmu->state;
	t->list = t->pmu->list = &listener->handler;
}

void handler_end(struct test *t, uint32_t budget, void (*then)(void *arg), void *arg)
{
	struct worker *w = worker_of(t);
	struct listener *listener = &w->listener;

	t->list = t->pmu->list = &w->list;
	t->pmu->state = listener->state_before_handler;
	cpu_bind(t->cpu, listener->handler.ops, listener->handler.count);
	listener->budget = budget;
	listener->then = then;
	listener->arg = arg;
	__atomic_store_n(&listener->handling, true, __ATOMIC_RELEASE);
}

static void wait_out(struct worker *w, uint32_t microseconds)
{
	side_begin(w);
	op_pause(&w->side, microseconds);
	side_run(w);
}

void interrupts_finish(struct worker *w)
{
	struct listener *listener = &w->listener;

	if (!listener->on)
		return;
	listener->on = listener->handling = listener->stormed = false;
	cpu_execute(w->test.cpu, listener->stop.ops, false);
	wait_out(w, LATE_US);
}

void interrupts_drain(struct worker *w)
{
	if (!w->listener.used)
		return;
	cpu_mute(w->test.cpu);
	wait_out(w, LAST_CALL_US);
	w->listener.used = false;
}
