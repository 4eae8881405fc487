/* What HTML, SVG and JUnit's XML share. */
#ifndef HOST_OUTPUT_MARKUP_H
#define HOST_OUTPUT_MARKUP_H

#include "host/judge/run.h"

/* Like fprintf(), for %s, %d and %zu alone. Every %s is escaped, so none can be forgotten. */
PRINTF(2, 3) void markup(FILE *file, const char *template, ...);

/* All that the report says of a check, as lines of plain text. */
const char *check_account(const struct check *check);

/* The part of a check's name before the dot. */
const char *family_of(const char *name);

#endif
