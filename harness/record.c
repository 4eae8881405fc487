/* Values and ranges. Those of a replay count only if it is the one that decides its case. */
#include "harness/worker.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void records_add(struct records *records, const struct record *record)
{
	for (struct record *r = records->records; r < records->records + records->count; r++) {
		if (r->type != record->type || strcmp(r->key, record->key) != 0)
			continue;
		r->low = MIN(r->low, record->low);
		r->high = MAX(r->high, record->high);
		r->count += record->count;
		if (strcmp(r->word, record->word) != 0)
			SET_TEXT(r->word, "varies");
		return;
	}
	if (records->count < MAX_RECORDS)
		records->records[records->count++] = *record;
}

static void add(struct test *t, struct record record, const char *key, va_list args)
{
	struct worker *w = worker_of(t);

	vsnprintf(record.key, sizeof(record.key), key, args);
	record.type = w->core->type;
	record.count = 1;
	records_add(&w->records, &record);
}

void record_value(struct test *t, int64_t value, const char *key, ...)
{
	va_list args;

	va_start(args, key);
	add(t, (struct record){ .low = value, .high = value }, key, args);
	va_end(args);
}

void record_word(struct test *t, const char *word, const char *key, ...)
{
	struct record record = { 0 };
	va_list args;

	SET_TEXT(record.word, word);
	va_start(args, key);
	add(t, record, key, args);
	va_end(args);
}

void record_range(struct test *t, int64_t value, const char *key, ...)
{
	va_list args;

	va_start(args, key);
	add(t, (struct record){ .is_range = true, .low = value, .high = value }, key, args);
	va_end(args);
}
