/* A second CPU that does as its leader says: it has no verdict, and no noise rule, of its own. */
#include "harness/worker.h"

#define PATIENCE_US 10000000

static void do_job(void *arg)
{
	struct worker *w = arg;

	w->job(w);
}

void partner_serve(struct worker *w)
{
	while (!__atomic_load_n(&w->dismissed, __ATOMIC_ACQUIRE)) {
		if (__atomic_load_n(&w->job, __ATOMIC_ACQUIRE)) {
			cpu_guard(w->test.cpu, do_job, w);
			__atomic_store_n(&w->job, NULL, __ATOMIC_RELEASE);
		}
		cpu_relax();
	}
}

bool partner_await(struct worker *w)
{
	uint64_t start = cpu_time(), patience = ticks_in(w->test.platform, PATIENCE_US);

	while (__atomic_load_n(&w->job, __ATOMIC_ACQUIRE)) {
		if (w->unresponsive || cpu_time() - start > patience) {
			w->unresponsive = true;
			return false;
		}
		cpu_relax();
	}
	return true;
}

void partner_post(struct worker *w, void (*job)(struct worker *w))
{
	if (partner_await(w))
		__atomic_store_n(&w->job, job, __ATOMIC_RELEASE);
}

void partner_dismiss(struct worker *w)
{
	__atomic_store_n(&w->dismissed, true, __ATOMIC_RELEASE);
}

void worker_do(struct worker *w, void (*job)(struct worker *w))
{
	if (w->leader) {
		partner_post(w, job);
		partner_await(w);
	} else {
		job(w);
	}
}
