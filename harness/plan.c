#include "harness/plan.h"

#include "harness/glob.h"
#include "harness/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From the link script. */
extern const struct check *checks_start[], *checks_end[];

/* From the plainest to the most intricate, so that the first failure is the one to read. */
static const char *const families[] = {
	"enum",	  "count",    "freeze", "reload", "reassign", "access", "overflow", "pmi",
	"filter", "schedule", "time",	"el2",	  "smp",      "pebs",	"persist",  "sequence",
};

static int32_t rank(const struct check *check)
{
	int32_t i = 0;

	while (i < (int32_t)ARRAY_SIZE(families) && strcmp(families[i], check->family) != 0)
		i++;
	return check->untouched ? i - 100 : i;
}

static bool is_common(const struct check *check)
{
	return strchr(check->file, '/') == strrchr(check->file, '/');
}

static int compare(const void *first, const void *second)
{
	const struct check *a = *(const struct check *const *)first;
	const struct check *b = *(const struct check *const *)second;
	int order = rank(a) - rank(b);

	if (!order)
		order = is_common(b) - is_common(a);
	if (!order)
		order = strcmp(a->file, b->file);
	return order ? order : (int)a->line - (int)b->line;
}

static const struct plan *every_check(void)
{
	static struct plan all;

	if (all.count)
		return &all;
	all.count = MIN(checks_end - checks_start, MAX_CHECKS);
	qsort(checks_start, all.count, sizeof(void *), compare);
	for (uint32_t i = 0; i < all.count; i++) {
		struct planned *planned = &all.checks[i];

		planned->check = checks_start[i];
		snprintf(planned->name, sizeof(planned->name), "%s.%s", planned->check->family,
			 planned->check->name);
		for (char *c = planned->name; (c = strchr(c, '_'));)
			*c = '-';
	}
	return &all;
}

const char *suite_check_name(uint32_t index)
{
	const struct plan *all = every_check();

	return index < all->count ? all->checks[index].name : NULL;
}

static bool is_selected(const struct planned *planned, const struct run_options *options)
{
	bool is_script = !strcmp(planned->check->family, "script");

	if (is_script || options->script)
		return is_script && options->script;
	return (!options->only[0] || glob_list_match(options->only, planned->name)) &&
	       !glob_list_match(options->skip, planned->name);
}

void plan_select(struct plan *plan, const struct run_options *options)
{
	const struct plan *all = every_check();
	bool reached = !options->from[0] || options->script;

	plan->count = 0;
	for (const struct planned *p = all->checks; p < all->checks + all->count; p++) {
		reached = reached || glob_list_match(options->from, p->name);
		if (reached && is_selected(p, options))
			plan->checks[plan->count++] = *p;
	}
}
