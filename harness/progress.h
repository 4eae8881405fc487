/*
 * How far a long check has come. Whichever CPU runs it posts that, and the boot CPU, which alone
 * may write, passes it on. Nothing is written unless something was posted, so a hang stays silent.
 */
#ifndef HARNESS_PROGRESS_H
#define HARNESS_PROGRESS_H

#include <stdbool.h>

#include "harness/report.h"

#define PROGRESS_TEXT_MAX 80

struct progress {
	char posted_text[PROGRESS_TEXT_MAX], text[PROGRESS_TEXT_MAX];
	_Atomic bool posted, milestone;
	uint64_t interval, written_at; /* in ticks */
};

/* At the start of a check. */
void progress_reset(struct progress *progress, uint64_t interval);

/* NULL keeps the last text. So does a CPU whose last text the boot CPU may be reading. */
void progress_post(struct progress *progress, const char *text, bool from_boot_cpu);

/* Writes a "# progress" line at a milestone or after an interval. Returns the latest text. */
const char *progress_pass_on(struct progress *progress, struct report *report);

#endif
