/* The image's own table, under names that the other architecture's does not have. */
#define pmu_registers x86_64_registers
#define pmu_forbids x86_64_forbids
#include "pmu/x86/registers.c" /* NOLINT(bugprone-suspicious-include) */
