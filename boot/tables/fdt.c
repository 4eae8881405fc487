/* Source: the Devicetree Specification 0.4, chapters 2 and 5. */
#include "boot/tables/fdt.h"

#include <string.h>

#define FDT_MAGIC 0xd00dfeed
#define MAX_DEPTH 32
#define MAX_CELLS 4

enum header_cell {
	MAGIC,
	TOTAL_SIZE,
	STRUCTURE,
	STRINGS,
	STRINGS_SIZE = 8,
	STRUCTURE_SIZE,
	CELLS
};
enum token {
	BEGIN_NODE = 1,
	END_NODE,
	PROPERTY,
	NOP,
	END = 9
};

uint64_t fdt_cells(struct fdt_value value, uint32_t first, uint32_t count)
{
	uint64_t number = 0;

	for (uint64_t at = 4ull * first; at < 4ull * first + 4ull * count; at++)
		number = number << 8 | (at < value.size ? value.bytes[at] : 0);
	return number;
}

static uint32_t word_at(const struct fdt *fdt, uint32_t offset)
{
	return fdt_cells((struct fdt_value){ fdt->structure, fdt->structure_size }, offset / 4, 1);
}

/* Reads the token at *offset and moves past it. Whatever is damaged reads as END. */
static enum token step(const struct fdt *fdt, uint32_t *offset)
{
	uint32_t token = word_at(fdt, *offset);
	uint64_t next = *offset + 4ull;

	if (token < BEGIN_NODE || token > NOP || next > fdt->structure_size)
		return END;
	if (token == BEGIN_NODE)
		next += strnlen((const char *)fdt->structure + next, fdt->structure_size - next) +
			1;
	else if (token == PROPERTY)
		next += 8ull + word_at(fdt, next);
	next = (next + 3) & ~3ull;
	if (next > fdt->structure_size)
		return END;
	*offset = next;
	return token;
}

bool fdt_open(struct fdt *fdt, const void *blob, size_t size)
{
	struct fdt_value header = { blob, 4 * CELLS };
	uint64_t total, structure, strings;
	uint32_t offset = FDT_ROOT;

	if (size < header.size || fdt_cells(header, MAGIC, 1) != FDT_MAGIC)
		return false;
	total = fdt_cells(header, TOTAL_SIZE, 1);
	structure = fdt_cells(header, STRUCTURE, 1);
	strings = fdt_cells(header, STRINGS, 1);
	fdt->structure_size = fdt_cells(header, STRUCTURE_SIZE, 1);
	fdt->strings_size = fdt_cells(header, STRINGS_SIZE, 1);
	if (total > size || structure + fdt->structure_size > total ||
	    strings + fdt->strings_size > total)
		return false;
	fdt->structure = header.bytes + structure;
	fdt->strings = header.bytes + strings;
	return fdt->strings_size && !fdt->strings[fdt->strings_size - 1] &&
	       step(fdt, &offset) == BEGIN_NODE;
}

/* Also follows how much deeper the next node lies. */
static uint32_t next_node(const struct fdt *fdt, uint32_t node, int32_t *depth)
{
	uint32_t offset = node;

	if (step(fdt, &offset) != BEGIN_NODE)
		return FDT_NONE;
	for (++*depth;;) {
		uint32_t start = offset;
		enum token token = step(fdt, &offset);

		if (token == BEGIN_NODE)
			return start;
		if (token == END)
			return FDT_NONE;
		*depth -= token == END_NODE;
	}
}

uint32_t fdt_next(const struct fdt *fdt, uint32_t node)
{
	int32_t depth = 0;

	return next_node(fdt, node, &depth);
}

static uint32_t fdt_parent(const struct fdt *fdt, uint32_t node)
{
	uint32_t ancestors[MAX_DEPTH];
	int32_t depth = 0;

	for (uint32_t at = FDT_ROOT; at != FDT_NONE && depth >= 0 && depth < MAX_DEPTH;
	     at = next_node(fdt, at, &depth)) {
		if (at == node)
			return depth ? ancestors[depth - 1] : FDT_NONE;
		ancestors[depth] = at;
	}
	return FDT_NONE;
}

static struct fdt_value property(const struct fdt *fdt, uint32_t node, const char *name,
				 size_t length)
{
	uint32_t offset = node;
	enum token token = step(fdt, &offset) == BEGIN_NODE ? NOP : END;

	while (token == PROPERTY || token == NOP) {
		uint32_t start = offset;
		const char *found;

		token = step(fdt, &offset);
		if (token != PROPERTY || word_at(fdt, start + 8) >= fdt->strings_size)
			continue;
		found = (const char *)fdt->strings + word_at(fdt, start + 8);
		if (strncmp(found, name, length) == 0 && !found[length])
			return (struct fdt_value){ fdt->structure + start + 12,
						   word_at(fdt, start + 4) };
	}
	return (struct fdt_value){ NULL, 0 };
}

struct fdt_value fdt_property(const struct fdt *fdt, uint32_t node, const char *name)
{
	return property(fdt, node, name, strlen(name));
}

static const char *as_string(struct fdt_value value)
{
	return value.size && !value.bytes[value.size - 1] ? (const char *)value.bytes : "";
}

const char *fdt_string(const struct fdt *fdt, uint32_t node, const char *name)
{
	return as_string(fdt_property(fdt, node, name));
}

uint32_t fdt_u32(const struct fdt *fdt, uint32_t node, const char *name, uint32_t otherwise)
{
	struct fdt_value value = fdt_property(fdt, node, name);

	return value.size == 4 ? fdt_cells(value, 0, 1) : otherwise;
}

/* The name may leave out the unit address. */
static uint32_t find_child(const struct fdt *fdt, uint32_t node, const char *name, size_t length)
{
	int32_t depth = 0;

	while ((node = next_node(fdt, node, &depth)) != FDT_NONE && depth > 0) {
		const char *found = (const char *)fdt->structure + node + 4;

		if (depth == 1 && strncmp(found, name, length) == 0 &&
		    (!found[length] || found[length] == '@'))
			return node;
	}
	return FDT_NONE;
}

static uint32_t descend(const struct fdt *fdt, uint32_t node, const char *path)
{
	for (path += strspn(path, "/"); *path && *path != ':'; path += strspn(path, "/")) {
		size_t length = strcspn(path, "/:");

		node = find_child(fdt, node, path, length);
		path += length;
	}
	return node;
}

uint32_t fdt_find_path(const struct fdt *fdt, const char *path)
{
	size_t length = strcspn(path, "/:");
	const char *alias;

	if (*path == '/')
		return descend(fdt, FDT_ROOT, path);
	alias = as_string(property(fdt, descend(fdt, FDT_ROOT, "aliases"), path, length));
	return *alias ? descend(fdt, descend(fdt, FDT_ROOT, alias), path + length) : FDT_NONE;
}

uint32_t fdt_find_phandle(const struct fdt *fdt, uint32_t phandle)
{
	uint32_t node = phandle ? FDT_ROOT : FDT_NONE;

	while (node != FDT_NONE && fdt_u32(fdt, node, "phandle", 0) != phandle)
		node = fdt_next(fdt, node);
	return node;
}

static bool ends_in_any(const char *text, const char *endings)
{
	size_t length = strlen(text);

	while (*endings) {
		size_t ending = strcspn(endings, " ");

		if (ending <= length && strncmp(text + length - ending, endings, ending) == 0)
			return true;
		endings += ending + (endings[ending] == ' ');
	}
	return false;
}

bool fdt_is(const struct fdt *fdt, uint32_t node, const char *endings)
{
	struct fdt_value value = fdt_property(fdt, node, "compatible");
	const char *list = as_string(value);

	for (size_t at = 0; *list && at < value.size; at += strlen(list + at) + 1) {
		if (ends_in_any(list + at, endings)) {
			const char *status = fdt_string(fdt, node, "status");

			return !*status || strncmp(status, "ok", 2) == 0;
		}
	}
	return false;
}

/* How the children of a bus write their addresses and sizes. */
struct bus_cells {
	uint32_t address, size;
};

static bool bus_cells(const struct fdt *fdt, uint32_t bus, struct bus_cells *cells)
{
	cells->address = fdt_u32(fdt, bus, "#address-cells", 2);
	cells->size = fdt_u32(fdt, bus, "#size-cells", 1);
	return bus != FDT_NONE && cells->address && cells->address <= MAX_CELLS &&
	       cells->size <= MAX_CELLS;
}

/* An empty "ranges" maps one to one, and a missing one maps nothing. */
static bool translate(struct fdt_value ranges, struct bus_cells inner, struct bus_cells outer,
		      uint64_t *address)
{
	uint32_t stride = inner.address + outer.address + inner.size;

	for (uint32_t at = 0; at + stride <= ranges.size / 4; at += stride) {
		uint64_t offset = *address - fdt_cells(ranges, at, inner.address);

		if (offset < fdt_cells(ranges, at + stride - inner.size, inner.size)) {
			*address = fdt_cells(ranges, at + inner.address, outer.address) + offset;
			return true;
		}
	}
	return ranges.bytes && !ranges.size;
}

bool fdt_region(const struct fdt *fdt, uint32_t node, uint32_t index, uint64_t *base,
		uint64_t *size)
{
	struct fdt_value reg = fdt_property(fdt, node, "reg");
	uint32_t bus = fdt_parent(fdt, node), first;
	struct bus_cells inner, outer;

	if (!bus_cells(fdt, bus, &inner) || index >= reg.size / 4 / (inner.address + inner.size))
		return false;
	first = index * (inner.address + inner.size);
	*base = fdt_cells(reg, first, inner.address);
	*size = fdt_cells(reg, first + inner.address, inner.size);

	for (; bus != FDT_ROOT; inner = outer) {
		struct fdt_value ranges = fdt_property(fdt, bus, "ranges");

		bus = fdt_parent(fdt, bus);
		if (!bus_cells(fdt, bus, &outer) || !translate(ranges, inner, outer, base))
			return false;
	}
	return true;
}
