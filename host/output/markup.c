#include "host/output/markup.h"

#include <stdarg.h>
#include <string.h>

static void put_escaped(FILE *file, const char *text)
{
	static const char *const entities[] = {
		['"'] = "&quot;", ['&'] = "&amp;", ['\''] = "&#39;", ['<'] = "&lt;", ['>'] = "&gt;"
	};

	for (const uint8_t *byte = (const uint8_t *)text; *byte; byte++) {
		if (*byte < ARRAY_SIZE(entities) && entities[*byte])
			fputs(entities[*byte], file);
		else
			fputc(*byte, file);
	}
}

void markup(FILE *file, const char *template, ...)
{
	va_list args;

	va_start(args, template);
	for (const char *at = template; *at; at++) {
		if (*at != '%') {
			fputc(*at, file);
		} else if (*++at == 's') {
			put_escaped(file, va_arg(args, const char *));
		} else if (*at == 'd') {
			fprintf(file, "%d", va_arg(args, int));
		} else {
			fprintf(file, "%zu", va_arg(args, size_t));
			at++;
		}
	}
	va_end(args);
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

const char *family_of(const char *name)
{
	return copy(name, strcspn(name, "."));
}
