#include "boot/tables/facts.h"

#include <string.h>

struct platform_cpu *facts_add_cpu(struct facts *facts, uint64_t id)
{
	if (facts->cpu_count == PLATFORM_MAX_CPUS) {
		facts->cpus_omitted++;
		return NULL;
	}
	facts->cpus[facts->cpu_count] = (struct platform_cpu){ .id = id };
	return &facts->cpus[facts->cpu_count++];
}

struct platform_cpu *facts_find_cpu(struct facts *facts, uint64_t id)
{
	for (uint32_t i = 0; i < facts->cpu_count; i++)
		if (facts->cpus[i].id == id)
			return &facts->cpus[i];
	return NULL;
}

void facts_add_redistributors(struct facts *facts, uint64_t base, uint64_t size)
{
	struct platform_gic *gic = &facts->gic;

	if (gic->region_count == PLATFORM_MAX_REDISTRIBUTORS)
		return;
	gic->regions[gic->region_count].base = base;
	gic->regions[gic->region_count++].size = size;
}

void facts_set_text(char field[FACT_TEXT_MAX], const void *text, size_t size)
{
	const char *start = text;
	size_t length = strnlen(start, size);

	if (*field)
		return;
	for (; length && *start == ' '; length--)
		start++;
	if (length >= FACT_TEXT_MAX)
		length = FACT_TEXT_MAX - 1;
	while (length && start[length - 1] == ' ')
		length--;
	memcpy(field, start, length);
	field[length] = '\0';
}

uint64_t little_endian(const uint8_t *bytes, size_t size)
{
	uint64_t value = 0;

	while (size--)
		value = value << 8 | bytes[size];
	return value;
}
