#include "pmu/intel/pebs.h"

#define SELECT_ADAPTIVE BIT(34)
#define FIXED_ADAPTIVE BIT(32)

static const struct intel_pebs_core *facts(const struct pmu *pmu)
{
	static const struct intel_pebs_core none;
	const struct intel_core *core = pmu->model;

	return core && core->pebs ? core->pebs : &none;
}

static uint32_t general_slots(const struct pmu *pmu)
{
	return intel_pebs_format(pmu) >= PEBS_FORMAT_WIDE_DS ? 32 : 8;
}

const char *pebs_unusable(const struct pmu *pmu)
{
	if (intel_pebs_format(pmu) > PEBS_LAST_FORMAT)
		return "the PEBS record format is newer than 6";
	if (intel_pebs_format(pmu) < PEBS_FORMAT_ADAPTIVE && !facts(pmu)->instructions)
		return "the PEBS events of this core are not known";
	return NULL;
}

static uint64_t able_by_model(const struct pmu *pmu, enum event event)
{
	if (event == EVENT_INSTRUCTIONS)
		return facts(pmu)->instructions;
	return event == EVENT_CONDITIONAL ? facts(pmu)->conditional : 0;
}

/* A guest's model may be invented, so these hold for every core with such a format. */
static uint64_t able_by_format(const struct pmu *pmu, enum event event)
{
	uint64_t general = pmu->general & low_bits(general_slots(pmu));
	uint64_t fixed = pmu->features & HAS_PEBS_BASELINE ? ~pmu->general : 0;

	switch (event) {
	case EVENT_INSTRUCTIONS:
		/* Golden Cove cannot sample them on counter 0. */
		return (general & ~BIT(0)) | fixed;
	case EVENT_BRANCHES:
		return general;
	case EVENT_CYCLES:
	case EVENT_REFERENCE:
		return fixed;
	default:
		return 0;
	}
}

uint64_t pebs_able(const struct pmu *pmu, enum event event)
{
	bool adaptive = intel_pebs_format(pmu) >= PEBS_FORMAT_ADAPTIVE;

	return pmu->able[event] &
	       (adaptive ? able_by_format(pmu, event) : able_by_model(pmu, event));
}

uint64_t pebs_precise(const struct pmu *pmu, enum event event)
{
	if (pmu->guest)
		return 0;
	return pebs_able(pmu, event) &
	       (facts(pmu)->pdist | (event == EVENT_INSTRUCTIONS ? facts(pmu)->pdir : 0));
}

const char *pebs_erratum(const struct pmu *pmu)
{
	return facts(pmu)->erratum;
}

uint64_t pebs_set_reset(const struct pmu *pmu, struct ds_area *ds, uint32_t counter,
			uint64_t events)
{
	uint32_t slot =
		counter < FIRST_FIXED ? counter : general_slots(pmu) + counter - FIRST_FIXED;

	ds->reset[slot] = -events & pmu_mask(pmu, counter);
	return ds->reset[slot];
}

void pebs_attach(struct pmu *pmu, const struct ds_area *ds)
{
	op_note(pmu->list, "a PEBS buffer");
	op_write(pmu->list, IA32_DS_AREA, (uint64_t)ds);
	if (pmu->features & HAS_PEBS_BASELINE)
		pebs_set_data_cfg(pmu, 0);
}

void pebs_program(struct pmu *pmu, uint32_t counter, enum event event, uint32_t levels,
		  bool adaptive)
{
	struct pmu_config config = { .event = event, .levels = levels };

	if (adaptive)
		config.raw = counter < FIRST_FIXED ? SELECT_ADAPTIVE : FIXED_ADAPTIVE;
	if (event == EVENT_INSTRUCTIONS && intel_pebs_format(pmu) < PEBS_FORMAT_ADAPTIVE)
		config.raw |= SELECT_EVENT(0, facts(pmu)->instructions_umask);
	pmu_configure(pmu, counter, config);
}

void pebs_enable(struct pmu *pmu, uint64_t counters)
{
	op_write(pmu->list, IA32_PEBS_ENABLE, counters);
}

void pebs_set_data_cfg(struct pmu *pmu, uint64_t data_cfg)
{
	op_write(pmu->list, MSR_PEBS_DATA_CFG, data_cfg);
}
