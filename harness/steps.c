/* The executed list of a failing case, as a script. docs/scripts.md has the language. */
#include "harness/worker.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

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

static void put_operation(struct text *text, const struct op *op)
{
	static const char *const levels[] = { [LEVEL_USER] = " user", [LEVEL_GUEST] = " el1" };
	char name[40];

	pmu_register_name(op->reg, name, sizeof(name));
	switch (op->kind) {
	case OP_WRITE:
		put(text, "write %s %#" PRIx64, name, (*op->source & op->mask) + op->value);
		break;
	case OP_READ:
		put(text, "read %s", name);
		break;
	case OP_TIME:
		put(text, "time");
		break;
	case OP_WORK:
		put(text, "loop %" PRIu64 "%s%s", op->value, op->reg == WORK_LOOP ? "" : " ",
		    op->reg == WORK_LOOP ? "" : workloads[op->reg].name);
		break;
	case OP_BARRIER:
		put(text, "isb");
		break;
	case OP_WAIT:
		put(text, "wait-pmi");
		break;
	case OP_PAUSE:
		put(text, "pause %" PRIu64, op->value);
		break;
	default:
		put(text, "# these steps need %s", op->note);
	}
	if (op->level != LEVEL_KERNEL)
		put(text, "%s", levels[op->level]);
}

/* Stops at the operation that failed. */
static void put_list(struct text *text, const struct op *ops, uint32_t count, const char *prefix,
		     const struct failure *failure)
{
	for (const struct op *op = ops; op < ops + count; op++) {
		put(text, "%s", prefix);
		put_operation(text, op);
		if (op == failure->op && failure->clause[0])
			put(text, " expect %s", failure->clause);
		else if (op != failure->op && op->fault)
			put(text, " expect fault");
		else if (op->kind == OP_READ && !op->fault)
			put(text, "  # %#" PRIx64, op->result);
		put(text, "\n");
		if (op == failure->op)
			break;
	}
}

void write_steps(const struct worker *w, char *buffer, size_t size)
{
	struct text text = { buffer, size };
	const struct op_list *handler = &w->listener.handler;

	buffer[0] = '\0';
	if (handler->count) {
		put(&text, "# these steps need a handler, which does:\n");
		put_list(&text, handler->ops, handler->count, "#   ", &w->failure);
	}
	if (w->test.partner) {
		const struct worker *partner = worker_of(w->test.partner);

		put(&text, "# these steps need a second CPU, which does:\n");
		put_list(&text, partner->ops, partner->executed, "#   ", &w->failure);
	}
	put_list(&text, w->ops, w->executed, "", &w->failure);
}
