/* arm64 cores by MIDR_EL1, as Linux's cputype.h lists them. The branch counts are rr's finding. */
#include "pmu/armv8/armv8.h"

#define ARM 0x41

static const struct armv8_core cores[] = {
	{ "cortex-a53", ARM, 0xd03, false },  { "cortex-a35", ARM, 0xd04, false },
	{ "cortex-a55", ARM, 0xd05, true },   { "cortex-a57", ARM, 0xd07, false },
	{ "cortex-a72", ARM, 0xd08, false },  { "cortex-a73", ARM, 0xd09, false },
	{ "cortex-a75", ARM, 0xd0a, true },   { "cortex-a76", ARM, 0xd0b, false },
	{ "neoverse-n1", ARM, 0xd0c, false }, { "cortex-a77", ARM, 0xd0d, false },
	{ "neoverse-v1", ARM, 0xd40, false }, { "cortex-a78", ARM, 0xd41, false },
	{ "cortex-x1", ARM, 0xd44, false },   { "cortex-a510", ARM, 0xd46, false },
	{ "cortex-a710", ARM, 0xd47, false }, { "neoverse-n2", ARM, 0xd49, false },
	{ "neoverse-e1", ARM, 0xd4a, true },  { "neoverse-v2", ARM, 0xd4f, false },
	{ "cortex-a520", ARM, 0xd80, true },  { "cortex-a720", ARM, 0xd81, false },
	{ "neoverse-v3", ARM, 0xd84, false }, { "neoverse-n3", ARM, 0xd8e, false },
	{ "thunderx2", 0x43, 0x0af, false },  { "a64fx", 0x46, 0x001, false },
	{ "ampereone", 0xc0, 0xac3, false },  { "qemu-max", 0x00, 0x051, false },
};

const struct armv8_core *armv8_find_core(uint64_t midr)
{
	for (const struct armv8_core *core = cores; core < cores + ARRAY_SIZE(cores); core++)
		if (core->implementer == bit_field(midr, 31, 24) &&
		    core->part == bit_field(midr, 15, 4))
			return core;
	return NULL;
}
