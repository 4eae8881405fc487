/* The verbs, in AMD's registers. */
#include "pmu/amd/amd.h"
#include "pmu/driver.h"

uint64_t amd_select_register(const struct pmu *pmu, uint32_t counter)
{
	return pmu->features & HAS_CORE_EXTENSION ? PERF_CTL(counter) : PERF_LEGACY_CTL(counter);
}

static uint64_t counter_register(const struct pmu *pmu, uint32_t counter)
{
	return pmu->features & HAS_CORE_EXTENSION ? PERF_CTR(counter) : PERF_LEGACY_CTR(counter);
}

static void configure(struct pmu *pmu, uint32_t counter)
{
	op_write(pmu->list, amd_select_register(pmu, counter), x86_select_value(pmu, counter));
}

static void set_gate(struct pmu *pmu, const struct gate *gate, uint64_t counters, bool open)
{
	(void)open;
	if (gate != own_gate(pmu)) {
		op_write(pmu->list, PerfCntrGlobalCtl, pmu->state.open[gate->index]);
		return;
	}
	for_each_bit(counter, counters)
		configure(pmu, counter);
}

static void clear_selects(struct pmu *pmu)
{
	for_each_bit(counter, pmu->counters)
		op_write(pmu->list, amd_select_register(pmu, counter), 0);
}

static void quiesce(struct pmu *pmu)
{
	if (pmu->version < 2) {
		clear_selects(pmu);
		return;
	}
	op_write(pmu->list, PerfCntrGlobalCtl, 0);
	op_write(pmu->list, PerfCntrGlobalStatusClr, pmu->counters);
}

static void clear(struct pmu *pmu)
{
	if (pmu->version >= 2)
		clear_selects(pmu);
	for_each_bit(counter, pmu->counters)
		op_write(pmu->list, counter_register(pmu, counter), 0);
}

static void keep(struct pmu *pmu)
{
	for_each_bit(counter, pmu->counters) {
		pmu_keep(pmu, counter_register(pmu, counter));
		pmu_keep(pmu, amd_select_register(pmu, counter));
	}
	if (pmu->version >= 2) {
		pmu_keep(pmu, PerfCntrGlobalStatus)->notable = true;
		pmu_keep(pmu, PerfCntrGlobalCtl)->notable = true;
	}
}

const struct pmu_driver amd_driver = {
	.name = "amd",
	.keep = keep,
	.quiesce = quiesce,
	.clear = clear,
	.configure = configure,
	.set_interrupt = configure,
	.set_gate = set_gate,
	.counter_register = counter_register,
	.flags = PerfCntrGlobalStatus,
	.flags_clear = PerfCntrGlobalStatusClr,
	.flags_set = PerfCntrGlobalStatusSet,
	.unmask = x86_unmask,
};
