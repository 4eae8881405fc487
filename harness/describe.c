/* The report's description of the system and its PMUs. */
#include "harness/worker.h"

#include <stdio.h>

#define MAX_LISTED_CPUS 8

static void describe_pmu(struct report *report, const struct core_type *type)
{
	const struct pmu *pmu = type->pmu;
	char list[REPORT_LINE_MAX];

	if (!pmu->driver) {
		report_line(report, "# pmu core=%s driver=none cpus=%u", pmu->core, type->cpus);
		return;
	}
	pmu_feature_list(pmu->features, list, sizeof(list));
	report_line(report,
		    "# pmu core=%s driver=%s version=%s counters=%u width=%u fixed=%u cpus=%u%s%s",
		    pmu->core, pmu_driver_name(pmu), pmu->version_name, count_bits(pmu->general),
		    pmu->general ? pmu->width[next_bit(pmu->general, 0)] : 0,
		    count_bits(pmu->counters & ~pmu->general), type->cpus,
		    list[0] ? " features=" : "", list);
	if (pmu->remark)
		report_line(report, "# note %s", pmu->remark);
	if (pmu->firmware_counters) {
		pmu_counter_list(pmu, pmu->firmware_counters, list, sizeof(list));
		report_line(
			report,
			"# note firmware was using counter=%s of core=%s; it gets them back at the end",
			list, pmu->core);
	}
}

void describe_machine(struct report *report, const struct core *cores, uint32_t core_count,
		      const struct core_type *types, uint32_t type_count)
{
	const struct cpu_identity *identity = &cores[0].identity;
	uint32_t lost = 0;
	char el[16] = "";

	if (identity->el)
		snprintf(el, sizeof(el), " el=%u", identity->el);
	report_line(report, "# system arch=%s hypervisor=%s%s cpus=%u", identity->arch,
		    identity->hypervisor ? identity->hypervisor : "none", el, core_count);
	for (uint32_t type = 0; type < type_count; type++)
		describe_pmu(report, &types[type]);

	for (uint32_t cpu = 0; cpu < core_count; cpu++)
		if (!cores[cpu].started && lost++ < MAX_LISTED_CPUS)
			report_line(report, "# warning cpu %u did not start, and is left out", cpu);
	if (lost > MAX_LISTED_CPUS)
		report_line(report, "# warning %u more did not start", lost - MAX_LISTED_CPUS);
}
