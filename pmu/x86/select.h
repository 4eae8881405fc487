/* What Intel's and AMD's PMUs share: the layout of an event select, and the way to interrupt. */
#ifndef PMU_X86_SELECT_H
#define PMU_X86_SELECT_H

#include "arch/x86_64/x86.h"
#include "pmu/pmu.h"

#define SELECT_USR BIT(16)
#define SELECT_OS BIT(17)
#define SELECT_EDGE BIT(18)
#define SELECT_INT BIT(20)
#define SELECT_EN BIT(22)
#define SELECT_INV BIT(23)
#define SELECT_CMASK(count) ((uint64_t)(count) << 24)
#define SELECT_EVENT(event, umask) ((uint64_t)(umask) << 8 | (event))

uint64_t x86_select_value(const struct pmu *pmu, uint32_t counter);
void x86_set_gates(struct pmu *pmu, bool global);
void x86_unmask(struct pmu *pmu);

struct x86_signature {
	uint32_t family, model, eax;
};

struct x86_signature x86_signature(void);

#endif
