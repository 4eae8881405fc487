/* Image options from the command line, checked by the image's own parser. */
#ifndef HOST_IMAGE_CONFIG_H
#define HOST_IMAGE_CONFIG_H

#include "host/base/base.h"

#define CONFIG_NAME "pmucheck.cfg"
#define SCRIPT_NAME "script.txt"

struct config {
	const char *text;   /* for CONFIG_NAME; its script=, if any, is SCRIPT_NAME */
	const char *script; /* the file on this machine that script= named, or NULL */
};

/* Names every bad option and exits. Patterns must match a check of arch, or of either if NULL. */
struct config config_from_arguments(strings arguments, const char *arch);

#endif
