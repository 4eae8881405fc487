/* Scripts, checked by the image's own parser before a machine is booted for them. */
#ifndef HOST_IMAGE_SCRIPT_H
#define HOST_IMAGE_SCRIPT_H

#include "harness/script.h"

#define SCRIPT_SIZE_MAX (1 << 20)

extern const struct register_names x86_64_registers[], arm64_registers[];
const char *x86_64_forbids(uint64_t reg, const uint64_t *written, bool risky);
const char *arm64_forbids(uint64_t reg, const uint64_t *written, bool risky);

/* Names the first bad line and exits, unless the file can run on arch, or on either if NULL. */
void script_check(const char *path, const char *arch, bool risky);

#endif
