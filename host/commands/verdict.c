#include "host/commands/commands.h"

#include "host/output/terminal.h"

static void write_expectations(const char *path, const struct run *run,
			       const struct expectations *known)
{
	struct output output;

	if (run->problem) {
		say("not writing %s from a report that is not whole", path);
		return;
	}
	output = output_open(path);
	expectations_write(output.file, run, known);
	output_close(&output);
}

enum status command_verdict(int argc, char **argv)
{
	const char *expect = NULL, *write_expect = NULL, *boot = NULL;
	bool lenient = false;
	const struct flag flags[] = {
		{ "expect", .value = &expect },
		{ "write-expect", .value = &write_expect },
		{ "boot", .value = &boot },
		{ "lenient", .given = &lenient },
		{ 0 },
	};
	strings logs = parse_flags(argc, argv, flags);
	struct expectations expectations;
	struct verdict verdict;
	FILE *text;

	if (logs.count != 1)
		usage_error(argv[0], "verdict takes one log, or - for standard input");
	text = text_stream(logs, &write_expect, 1);
	expectations = expectations_load(expect);
	verdict = verdict_reach(load_runs(logs, boot)[0], &expectations, lenient);
	print_verdict(text, &verdict);
	if (write_expect)
		write_expectations(write_expect, verdict.run, &expectations);
	return verdict.status;
}
