/* The manual's names of the arm64 PMU registers. */
#include "pmu/armv8/armv8.h"

#define ONE(name)                                                                                  \
	{                                                                                          \
#name, NULL, name, 1, 1                                                            \
	}

const struct register_names pmu_registers[] = {
	{ "PMEVCNTR", "_EL0", PMEVCNTR_EL0(0), 31, 1 },
	{ "PMEVTYPER", "_EL0", PMEVTYPER_EL0(0), 31, 1 },
	ONE(PMCR_EL0),
	ONE(PMCNTENSET_EL0),
	ONE(PMCNTENCLR_EL0),
	ONE(PMOVSSET_EL0),
	ONE(PMOVSCLR_EL0),
	ONE(PMINTENSET_EL1),
	ONE(PMINTENCLR_EL1),
	ONE(PMSWINC_EL0),
	ONE(PMSELR_EL0),
	ONE(PMXEVTYPER_EL0),
	ONE(PMXEVCNTR_EL0),
	ONE(PMCEID0_EL0),
	ONE(PMCEID1_EL0),
	ONE(PMCCNTR_EL0),
	ONE(PMCCFILTR_EL0),
	ONE(PMICNTR_EL0),
	ONE(PMICFILTR_EL0),
	ONE(PMUSERENR_EL0),
	ONE(PMMIR_EL1),
	ONE(MDCR_EL2),
	{ NULL, NULL, 0, 0, 0 },
};

const char *pmu_forbids(uint64_t reg, const uint64_t *written, bool risky)
{
	(void)written;
	if (!risky && (reg == PMICNTR_EL0 || reg == PMICFILTR_EL0))
		return "the instruction counter may trap to EL3 and hang: it needs risky=yes";
	return NULL;
}
