/* The harness as boot/ sees it: a plan of checks, which boot/ steps through. */
#ifndef HARNESS_SUITE_H
#define HARNESS_SUITE_H

#include "arch/platform.h"
#include "harness/options.h"
#include "harness/report.h"

struct suite;

/* Every check built in, in running order, and then NULL. */
const char *suite_check_name(uint32_t index);

/* Selects the plan and probes the CPUs. Writes nothing. NULL if the arena is too small. */
struct suite *suite_open(const struct platform *platform, const struct run_options *options,
			 struct report *report);

uint32_t suite_planned(const struct suite *suite);
const char *suite_planned_name(const struct suite *suite, uint32_t position);

/* Writes the "# system" line and the "# pmu" lines. */
void suite_describe(struct suite *suite);

/* Runs one check of the plan, and writes everything from its "# start" to its result. */
void suite_run(struct suite *suite, uint32_t position);

/* For the platform's yield(): how far that check has come. May write a "# progress" line. */
const char *suite_progress(struct suite *suite);

/* Writes a check that is not to be run again as a failure, with this reason. */
void suite_abandon(struct suite *suite, uint32_t position, const char *reason);

/* Puts every PMU back as it was found. */
void suite_close(struct suite *suite);

#endif
