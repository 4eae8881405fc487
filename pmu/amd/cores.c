/* AMD's microarchitectures, from Linux's arch/x86/events/amd/core.c and rr's errata notes. */
#include "pmu/amd/amd.h"

#define ZEN .conditional = true
#define ZEN4 .conditional = true, .reference = true

/* The first row that fits is taken. */
static const struct amd_core cores[] = {
	{ "k8", 0x0f, 0x00, 0xff, .traits = 0 },
	{ "k10", 0x10, 0x00, 0xff, .traits = 0 },
	{ "bobcat", 0x14, 0x00, 0xff, .traits = 0 },
	{ "bulldozer", 0x15, 0x00, 0xff, .cycle_counters = 0x7 },
	{ "jaguar", 0x16, 0x00, 0xff, .traits = 0 },
	{ "zen", 0x17, 0x00, 0x2f, ZEN, .traits = ERRATUM_SHARED_INTERRUPT,
	  .overcount_erratum = "erratum 990 or 1054" },
	{ "zen2", 0x17, 0x30, 0xff, ZEN, .overcount_erratum = "erratum 1291" },
	{ "dhyana", 0x18, 0x00, 0xff, ZEN, .traits = ERRATUM_SHARED_INTERRUPT,
	  .overcount_erratum = "erratum 990 or 1054" },
	{ "zen3", 0x19, 0x00, 0x0f, ZEN, .overcount_erratum = "erratum 1292" },
	{ "zen3", 0x19, 0x20, 0x5f, ZEN },
	{ "zen4", 0x19, 0x10, 0xaf, ZEN4 },
	{ "zen5", 0x1a, 0x00, 0x4f, ZEN4 },
	{ "zen5", 0x1a, 0x60, 0x7f, ZEN4 },
};

const struct amd_core *amd_find_core(uint32_t family, uint32_t model)
{
	for (const struct amd_core *core = cores; core < cores + ARRAY_SIZE(cores); core++)
		if (core->family == family && model >= core->first_model &&
		    model <= core->last_model)
			return core;
	return NULL;
}
