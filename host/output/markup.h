/* What HTML, SVG and JUnit's XML share. */
#ifndef HOST_OUTPUT_MARKUP_H
#define HOST_OUTPUT_MARKUP_H

#include "host/base/base.h"

/* Like fprintf(), for %s, %d and %zu alone. Every %s is escaped, so none can be forgotten. */
PRINTF(2, 3) void markup(FILE *file, const char *template, ...);

#endif
