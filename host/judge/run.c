#include "host/judge/run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* zlib reads a plain file as it is, and a rotated log without being asked. */
static void scan_file(struct scanner *scanner, const char *path)
{
	gzFile file = same(path, "-") ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rb");
	char chunk[65536];
	int got, cause;

	if (!file)
		die("cannot read %s: %s", path, strerror(errno));
	while ((got = gzread(file, chunk, sizeof(chunk))) > 0)
		scanner_feed(scanner, chunk, got);
	if (got < 0) {
		gzerror(file, &cause);
		die("cannot read %s: %s", path,
		    cause == Z_ERRNO ? strerror(errno) : "its compressed data is corrupt");
	}
	gzclose(file);
	scanner_end(scanner);
}

struct run *run_load(const char *path, uint32_t boot)
{
	struct scanner scanner;
	struct run *run;

	scanner_init(&scanner);
	scanner.wanted = boot;
	scan_file(&scanner, path);
	run = run_parse(&scanner, same(path, "-") ? "standard input" : printable(path));
	scanner_free(&scanner);
	return run;
}

static int compare_with_name(const void *name, const void *check)
{
	return strcmp(name, (*(const struct check *const *)check)->name);
}

const struct check *run_find(const struct run *run, const char *name)
{
	const struct check **found = bsearch(name, run->by_name, run->checks.count,
					     sizeof(const struct check *), compare_with_name);

	return found ? *found : NULL;
}

static bool has_pmu(const struct run *run)
{
	for_each_in(pmu, run->pmus)
		if (!same(field(*pmu, "driver"), "none"))
			return true;
	/* A damaged report may have lost the line. */
	return !run->pmus.count;
}

const char *run_why_untested(const struct run *run)
{
	if (!has_pmu(run))
		return "no PMU is advertised";
	return run->totals[PASSED] + run->totals[FAILED] ? NULL : "every selected check skipped";
}

const char *run_title(const struct run *run)
{
	const char *arch = field(run->system, "arch"), *under = field(run->system, "hypervisor");
	strings parts = { 0 }, cores = { 0 };

	for_each_in(pmu, run->pmus)
		if (field(*pmu, "core"))
			APPEND(cores, field(*pmu, "core"));
	if (arch)
		APPEND(parts, arch);
	if (cores.count)
		APPEND(parts, join(cores, " + "));
	if (under)
		APPEND(parts, same(under, "none") ? "no hypervisor" : format("under %s", under));
	return parts.count ? join(parts, ", ") : "unknown system";
}

const char *run_label(const struct run *const *runs, size_t count, size_t run)
{
	const char *name = basename(runs[run]->log);

	for (size_t i = 0; i < count; i++)
		if (i != run && same(basename(runs[i]->log), name))
			return runs[run]->log;
	return name;
}

const char *run_totals(const struct run *run)
{
	uint32_t inconclusive = run->totals[INCONCLUSIVE];

	return format("%u passed, %u failed, %u skipped%s", run->totals[PASSED],
		      run->totals[FAILED], run->totals[SKIPPED] + inconclusive,
		      inconclusive ? format(" (%u inconclusive)", inconclusive) : "");
}

const char *check_account(const struct check *check)
{
	strings lines = { 0 };

	if (check->skip_reason)
		APPEND(lines, check->skip_reason);
	if (check->basis)
		APPEND(lines, format("%s: %s", check->basis, check->rule));
	for_each_in(product, check->failed)
		if (product->count)
			APPEND(lines, format("failed %s", fields_text(*product)));
	for_each_in(line, check->evidence)
		APPEND(lines, *line);
	for_each_in(note, check->notes)
		APPEND(lines, format("note: %s", *note));
	for_each_in(item, check->measurements)
		APPEND(lines,
		       format("%s %s%s=%s%s", item->is_range ? "range" : "value",
			      item->core ? format("core=%s ", item->core) : "", item->key,
			      item->text, item->is_range ? format(" n=%u", item->samples) : ""));
	for_each_in(step, check->steps)
		APPEND(lines, format("# step %s", *step));
	return join(lines, "\n");
}

const char *outcome_name(enum outcome outcome)
{
	static const char *const names[] = { "passed", "failed", "skipped", "inconclusive" };

	return names[outcome];
}
