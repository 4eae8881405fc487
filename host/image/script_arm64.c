/* The image's own table, under names that the other architecture's does not have. */
#define pmu_registers arm64_registers
#define pmu_forbids arm64_forbids
#include "pmu/armv8/registers.c" /* NOLINT(bugprone-suspicious-include) */
