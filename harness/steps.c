/* The executed list of a failing case, as a script. docs/scripts.md has the language. */
#include "harness/script.h"
#include "harness/worker.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define TOO_LONG "# " SCRIPT_NEEDS "more lines than a report has room for\n"

struct text {
	char *next;
	size_t room;
};

__attribute__((format(printf, 2, 3))) static void put(struct text *text, const char *format, ...)
{
	va_list args;
	size_t length;

	va_start(args, format);
	length = vsnprintf(text->next, text->room, format, args);
	va_end(args);
	length = MIN(length, text->room - 1);
	text->next += length;
	text->room -= length;
}

/* "+0" holds on any machine, where the count that this one happened to reach does not. */
static bool expects_last_read(const struct op *ops, const struct op *op, const char *clause)
{
	for (const struct op *earlier = op; op->kind == OP_READ && earlier-- > ops;) {
		char value[24];

		if (earlier->kind > OP_READ || earlier->reg != op->reg)
			continue;
		script_format_number(earlier->result, value, sizeof(value));
		return earlier->kind == OP_READ && !earlier->fault && op->tag != NO_TAG &&
		       !strcmp(value, clause);
	}
	return false;
}

static void put_step(struct text *text, const struct op *ops, const struct op *op,
		     const struct failure *failure)
{
	struct step step = { .kind = op->kind, .level = op->level, .reg = op->reg };
	char line[128];

	step.value = op->kind == OP_WRITE ? (*op->source & op->mask) + op->value : op->value;
	if (op != failure->op && op->fault)
		step.expects = EXPECTS_FAULT;
	script_format(&step, pmu_registers, line, sizeof(line));
	put(text, "%s", line);
	if (op == failure->op && failure->clause[0])
		put(text, " expect %s",
		    expects_last_read(ops, op, failure->clause) ? "+0" : failure->clause);
	else if (op->kind == OP_READ && !op->fault)
		put(text, "  # %#" PRIx64, op->result);
	put(text, "\n");
}

/* Stops at the operation that failed. */
static void put_list(struct text *text, const struct op *ops, uint32_t count, const char *prefix,
		     const struct failure *failure)
{
	for (const struct op *op = ops; op < ops + count; op++) {
		if (op->note)
			put(text, "%s# %s%s\n", prefix, op->kind == OP_NOTE ? SCRIPT_NEEDS : "",
			    op->note);
		if (op->kind != OP_NOTE) {
			put(text, "%s", prefix);
			put_step(text, ops, op, failure);
		}
		if (op == failure->op)
			break;
	}
}

void write_steps(const struct worker *w, char *buffer, size_t size)
{
	struct text text = { buffer, size - sizeof(TOO_LONG) };
	const struct op_list *handler = &w->listener.handler;

	buffer[0] = '\0';
	if (handler->count) {
		put(&text, "# " SCRIPT_NEEDS "a handler, which does:\n");
		put_list(&text, handler->ops, handler->count, "#   ", &w->failure);
	}
	if (w->test.partner) {
		const struct worker *partner = worker_of(w->test.partner);

		put(&text, "# " SCRIPT_NEEDS "a second CPU, which does:\n");
		put_list(&text, partner->ops, partner->executed, "#   ", &w->failure);
	}
	put_list(&text, w->ops, w->executed, "", &w->failure);
	if (text.room > 1)
		return;
	while (text.next > buffer && text.next[-1] != '\n')
		text.next--;
	memcpy(text.next, TOO_LONG, sizeof(TOO_LONG));
}
