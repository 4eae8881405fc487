/* Finding a PMU, and putting it back as it was found. */
#include "pmu/driver.h"

/* Long enough for a counter of a slow reference clock to move. */
#define WATCH_ITERATIONS 20000

void probe_run(struct pmu *pmu, const struct probe *probe)
{
	cpu_bind(probe->cpu, pmu->list->ops, pmu->list->count);
	cpu_execute(probe->cpu, pmu->list->ops, false);
	list_clear(pmu->list);
}

void pmu_add_counters(struct pmu *pmu, uint64_t counters, uint32_t width)
{
	pmu->counters |= counters;
	for_each_bit(counter, counters)
		pmu->width[counter] = MIN(width, 64);
}

void pmu_add_event(struct pmu *pmu, enum event event, uint64_t code, uint64_t counters)
{
	pmu->codes[event] = code;
	pmu->able[event] |= counters & pmu->counters;
}

struct saved_register *pmu_keep(struct pmu *pmu, uint64_t reg)
{
	struct saved_register *saved = &pmu->saved[pmu->saved_count++];

	*saved = (struct saved_register){ .reg = reg };
	return saved;
}

uint64_t pmu_saved(const struct pmu *pmu, uint64_t reg)
{
	for (uint32_t i = 0; i < pmu->saved_count; i++)
		if (pmu->saved[i].reg == reg)
			return pmu->saved[i].value;
	return 0;
}

static void save(struct pmu *pmu, const struct probe *probe)
{
	const struct op *reads = pmu->list->ops;

	pmu->driver->keep(pmu);
	for (uint32_t i = 0; i < pmu->saved_count; i++)
		op_read(pmu->list, pmu->saved[i].reg);
	probe_run(pmu, probe);
	for (uint32_t i = 0; i < pmu->saved_count; i++) {
		pmu->saved[i].readable = !reads[i].fault;
		pmu->saved[i].value = reads[i].fault ? 0 : reads[i].result;
	}
}

static void find_firmware_counters(struct pmu *pmu, const struct probe *probe)
{
	const struct op *read = op_work(pmu->list, WORK_LOOP, WATCH_ITERATIONS);

	for_each_bit(counter, pmu->counters)
		pmu_read(pmu, counter);
	probe_run(pmu, probe);
	for_each_bit(counter, pmu->counters) {
		read++;
		if (!read->fault && read->result != pmu_saved(pmu, read->reg))
			pmu->firmware_counters |= BIT(counter);
	}
}

void pmu_probe(struct pmu *pmu, struct cpu *cpu, struct op_list *scratch,
	       const struct cpu_identity *identity, bool risky)
{
	const struct probe probe = { cpu, identity, risky };

	*pmu = (struct pmu){ .list = scratch, .guest = identity->hypervisor, .min_period = 2 };
	list_clear(scratch);
	pmu_detect(pmu, &probe);
	if (!pmu->driver)
		return;

	pmu->able[EVENT_RAW] |= pmu->general;
	for (uint32_t i = 0; i < pmu->gate_count; i++)
		if (pmu->gates[i].atomic)
			pmu->features |= HAS_ATOMIC_GATE;
	save(pmu, &probe);
	if (!pmu->guest)
		find_firmware_counters(pmu, &probe);
}

void pmu_restore(struct pmu *pmu)
{
	pmu_reset(pmu);
	for (uint32_t i = 0; i < pmu->saved_count; i++) {
		const struct saved_register *saved = &pmu->saved[i];

		if (!saved->readable)
			continue;
		if (saved->reg != pmu->driver->flags)
			op_write(pmu->list, saved->reg, saved->value);
		else if (pmu->features & HAS_SET_FLAGS)
			pmu_set_flags(pmu, saved->value & pmu->counters);
	}
	op_barrier(pmu->list);
}
