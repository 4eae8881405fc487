/* The verbs, in Intel's registers. */
#include "pmu/driver.h"
#include "pmu/intel/intel.h"

static uint64_t fixed_counters(const struct pmu *pmu)
{
	return pmu->counters & ~pmu->general;
}

uint64_t intel_select_register(const struct pmu *pmu, uint32_t counter)
{
	return pmu->version >= 6 ? IA32_PMC_GP_CFG_A(counter) : IA32_PERFEVTSEL(counter);
}

static uint64_t counter_register(const struct pmu *pmu, uint32_t counter)
{
	if (counter >= FIRST_FIXED)
		return pmu->version >= 6 ? IA32_PMC_FX_CTR(counter - FIRST_FIXED)
					 : IA32_FIXED_CTR(counter - FIRST_FIXED);
	if (pmu->version >= 6)
		return IA32_PMC_GP_CTR(counter);
	return pmu->features & HAS_FULL_WIDTH ? IA32_A_PMC(counter) : IA32_PMC(counter);
}

/* A fixed counter has no enable bit: it is stopped by counting in no ring. */
static uint64_t fixed_control(const struct pmu *pmu)
{
	const struct pmu_state *state = &pmu->state;
	uint64_t control = 0;

	for_each_bit(counter, fixed_counters(pmu)) {
		bool open = state->open[own_gate(pmu)->index] & BIT(counter);
		uint32_t levels = open ? state->config[counter].levels : 0;
		uint64_t field = state->config[counter].raw | (levels & IN_KERNEL ? FIXED_OS : 0) |
				 (levels & IN_USER ? FIXED_USR : 0) |
				 (state->interrupting & BIT(counter) ? FIXED_PMI : 0);

		control |= field << 4 * (counter - FIRST_FIXED);
	}
	return control;
}

static void write_controls(struct pmu *pmu, uint64_t counters)
{
	for_each_bit(counter, counters & pmu->general)
		op_write(pmu->list, intel_select_register(pmu, counter),
			 x86_select_value(pmu, counter));
	if (counters & fixed_counters(pmu))
		op_write(pmu->list, IA32_FIXED_CTR_CTRL, fixed_control(pmu));
}

static void configure(struct pmu *pmu, uint32_t counter)
{
	write_controls(pmu, BIT(counter));
}

static void set_gate(struct pmu *pmu, const struct gate *gate, uint64_t counters, bool open)
{
	(void)open;
	if (gate == own_gate(pmu))
		write_controls(pmu, counters);
	else
		op_write(pmu->list, IA32_PERF_GLOBAL_CTRL, pmu->state.open[gate->index]);
}

static void quiesce(struct pmu *pmu)
{
	if (pmu->version < 2) {
		for_each_bit(counter, pmu->general)
			op_write(pmu->list, IA32_PERFEVTSEL(counter), 0);
		return;
	}

	op_write(pmu->list, IA32_PERF_GLOBAL_CTRL, 0);
	if (pmu->features & HAS_PEBS)
		op_write(pmu->list, IA32_PEBS_ENABLE, 0);
	/* This also ends the freeze while in SMM, which may open the global gate at each RSM. */
	op_write(pmu->list, IA32_DEBUGCTL, 0);
	op_write(pmu->list, IA32_PERF_GLOBAL_STATUS_RESET,
		 pmu->counters | (pmu->features & HAS_PEBS ? STATUS_DS_BUFFER : 0) |
			 (pmu->version >= 4 ? STATUS_CTR_FRZ : 0));
}

/* The workaround for errata AAK100, AAP53 and BD53: these events, run once, clear stuck state. */
static void run_dummy_events(struct pmu *pmu)
{
	static const uint64_t selects[] = { 0x4300b5, 0x4300d2, 0x4300b1, 0x4300b1 };
	uint64_t counters = pmu->general & low_bits(ARRAY_SIZE(selects));

	for_each_bit(counter, counters) {
		may_fault(op_write(pmu->list, IA32_PERFEVTSEL(counter), selects[counter]));
		op_write(pmu->list, IA32_PMC(counter), 0);
	}
	op_write(pmu->list, IA32_PERF_GLOBAL_CTRL, counters);
	op_write(pmu->list, IA32_PERF_GLOBAL_CTRL, 0);
}

static void clear(struct pmu *pmu)
{
	if (pmu->traits & ERRATUM_REPROGRAM && pmu->version >= 2)
		run_dummy_events(pmu);
	write_controls(pmu, pmu->counters);
	for_each_bit(counter, pmu->counters)
		op_write(pmu->list, counter_register(pmu, counter), 0);
}

static void keep(struct pmu *pmu)
{
	for_each_bit(counter, pmu->counters)
		pmu_keep(pmu, counter_register(pmu, counter));
	for_each_bit(counter, pmu->general)
		pmu_keep(pmu, intel_select_register(pmu, counter));
	if (pmu->version < 2)
		return;

	if (pmu->features & HAS_PEBS_BASELINE)
		pmu_keep(pmu, MSR_PEBS_DATA_CFG);
	if (pmu->features & HAS_PEBS) {
		pmu_keep(pmu, IA32_DS_AREA);
		pmu_keep(pmu, IA32_PEBS_ENABLE);
	}
	if (fixed_counters(pmu))
		pmu_keep(pmu, IA32_FIXED_CTR_CTRL)->notable = true;
	pmu_keep(pmu, IA32_DEBUGCTL)->notable = true;
	pmu_keep(pmu, IA32_PERF_GLOBAL_STATUS)->notable = true;
	pmu_keep(pmu, IA32_PERF_GLOBAL_CTRL)->notable = true;
}

/* Nehalem, the first with the register, is also the first core with a conditional event. */
static struct op *read_disturbances(struct pmu *pmu)
{
	const struct intel_core *core = pmu->model;

	if (pmu->guest || !core || !core->conditional)
		return NULL;
	return may_fault(op_read(pmu->list, MSR_SMI_COUNT));
}

static const char *fixed_name(uint32_t counter)
{
	static const char *const names[] = { "fixed0", "fixed1", "fixed2", "fixed3",
					     "fixed4", "fixed5", "fixed6" };

	return names[counter - FIRST_FIXED];
}

const struct pmu_driver intel_driver = {
	.name = "intel",
	.fixed_name = fixed_name,
	.keep = keep,
	.quiesce = quiesce,
	.clear = clear,
	.configure = configure,
	.set_interrupt = configure,
	.set_gate = set_gate,
	.counter_register = counter_register,
	.flags = IA32_PERF_GLOBAL_STATUS,
	.flags_clear = IA32_PERF_GLOBAL_STATUS_RESET,
	.flags_set = IA32_PERF_GLOBAL_STATUS_SET,
	.unmask = x86_unmask,
	.read_disturbances = read_disturbances,
};
