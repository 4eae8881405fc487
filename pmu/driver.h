/* What a driver supplies. Its verbs run after pmu->state has been brought up to date. */
#ifndef PMU_DRIVER_H
#define PMU_DRIVER_H

#include "pmu/pmu.h"

struct probe {
	struct cpu *cpu;
	const struct cpu_identity *identity;
	bool risky;
};

struct pmu_driver {
	const char *name;
	const char *(*fixed_name)(uint32_t counter);

	/* Names the registers to save, with pmu_keep(), in the order in which to restore them. */
	void (*keep)(struct pmu *pmu);

	void (*quiesce)(struct pmu *pmu);
	void (*clear)(struct pmu *pmu);
	void (*configure)(struct pmu *pmu, uint32_t counter);
	void (*set_interrupt)(struct pmu *pmu, uint32_t counter);
	void (*set_gate)(struct pmu *pmu, const struct gate *gate, uint64_t counters, bool open);
	uint64_t (*counter_register)(const struct pmu *pmu, uint32_t counter);
	uint64_t flags, flags_clear, flags_set;

	/* Optional. */
	uint64_t increment, increment_event, chain_event;
	void (*set_width)(struct pmu *pmu);
	void (*unmask)(struct pmu *pmu);
	struct op *(*read_disturbances)(struct pmu *pmu);
	bool needs_barriers; /* before a write is sure to affect counting */
};

/* Each architecture's: fills in the description, and the driver if there is a PMU. */
void pmu_detect(struct pmu *pmu, const struct probe *probe);

/* Runs and empties the list. The results stay readable until the next verb. */
void probe_run(struct pmu *pmu, const struct probe *probe);

struct saved_register *pmu_keep(struct pmu *pmu, uint64_t reg);
uint64_t pmu_saved(const struct pmu *pmu, uint64_t reg);

void pmu_add_counters(struct pmu *pmu, uint64_t counters, uint32_t width);
void pmu_add_event(struct pmu *pmu, enum event event, uint64_t code, uint64_t counters);

#endif
