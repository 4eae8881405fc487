/* What the PEBS checks borrow from those of freezing on a PMI. */
#ifndef TESTS_INTEL_FREEZE_H
#define TESTS_INTEL_FREEZE_H

#include "harness/check.h"

/* Asks for the freeze. Skips the case if that is refused, which freeze.on-pmi reports. */
void freeze_or_skip(struct test *t);

#endif
