/* Judges one run against its expectations. */
#ifndef HOST_JUDGE_VERDICT_H
#define HOST_JUDGE_VERDICT_H

#include "host/judge/expectations.h"

struct judgement {
	const struct check *check;
	const struct expectation *expectation; /* or NULL */
	cases unexpected;
};

struct verdict {
	const struct run *run;
	enum status status;
	const char *answer;		   /* the status in a sentence */
	LIST(struct judgement) judgements; /* one for each check */
	uint32_t unexpected, expected;
};

struct verdict verdict_reach(const struct run *run, const struct expectations *expectations,
			     bool lenient);

bool is_expected_failure(const struct judgement *judgement);
bool is_unexpected_pass(const struct judgement *judgement);

#endif
