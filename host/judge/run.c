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

const char *run_totals(const struct run *run)
{
	uint32_t inconclusive = run->totals[INCONCLUSIVE];

	return format("%u passed, %u failed, %u skipped%s", run->totals[PASSED],
		      run->totals[FAILED], run->totals[SKIPPED] + inconclusive,
		      inconclusive ? format(" (%u inconclusive)", inconclusive) : "");
}

const char *outcome_name(enum outcome outcome)
{
	static const char *const names[] = { "passed", "failed", "skipped", "inconclusive" };

	return names[outcome];
}
