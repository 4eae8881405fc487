/* A walker of flattened device trees. A node is its offset in the structure block. */
#ifndef BOOT_TABLES_FDT_H
#define BOOT_TABLES_FDT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Every function takes this for a node too, and finds nothing there. */
#define FDT_NONE UINT32_MAX
#define FDT_ROOT 0

struct fdt {
	const uint8_t *structure, *strings;
	uint32_t structure_size, strings_size;
};

struct fdt_value {
	const uint8_t *bytes; /* NULL if there is no such property */
	uint32_t size;
};

bool fdt_open(struct fdt *fdt, const void *blob, size_t size);

/* The next node in the order of the source, at any depth. */
uint32_t fdt_next(const struct fdt *fdt, uint32_t node);

/* The path ends at a colon or with the string, and may start with an alias. */
uint32_t fdt_find_path(const struct fdt *fdt, const char *path);
uint32_t fdt_find_phandle(const struct fdt *fdt, uint32_t phandle);

struct fdt_value fdt_property(const struct fdt *fdt, uint32_t node, const char *name);

/* The first string of a property, or "". */
const char *fdt_string(const struct fdt *fdt, uint32_t node, const char *name);
uint32_t fdt_u32(const struct fdt *fdt, uint32_t node, const char *name, uint32_t otherwise);

/* The number in count cells from cell first. Cells past the end read as 0. */
uint64_t fdt_cells(struct fdt_value value, uint32_t first, uint32_t count);

/* Whether the node is enabled, and a compatible string ends in one of these words. */
bool fdt_is(const struct fdt *fdt, uint32_t node, const char *endings);

/* An entry of "reg", as the CPU addresses it. False if there is none, or no bus maps it. */
bool fdt_region(const struct fdt *fdt, uint32_t node, uint32_t index, uint64_t *base,
		uint64_t *size);

#endif
