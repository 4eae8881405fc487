/* What the checks' own source says of them. extract.awk makes the table at build time. */
#ifndef HOST_CATALOGUE_CATALOGUE_H
#define HOST_CATALOGUE_CATALOGUE_H

#include <stddef.h>

struct catalogue_entry {
	const char *name;
	const char *arch; /* "x86_64", "arm64", or NULL for both */
	const char *file;
	const char *basis, *rule;
	const char *explanation; /* a paragraph a line */
	const char *source;
};

/* Ends with an entry that has no name. Each architecture may have its own entry for a name. */
extern const struct catalogue_entry catalogue[];

/* A NULL arch is any. NULL if there is no such check. */
const struct catalogue_entry *catalogue_find(const char *name, const char *arch);

/* The name of an architecture's check by number, and then NULL. */
const char *catalogue_name(size_t index, const char *arch);

/* The part of a check's name before the dot. */
const char *family_of(const char *name);

/* What a basis means. */
const char *basis_meaning(const char *basis);

#endif
