#include "host/log/repair.h"

#include <string.h>
#include <zlib.h>

#define PLAIN (LINE_OURS | LINE_UNKNOWN | LINE_ASTRAY)

/* A terminal breaks a line at its last column, and a mailer between words. */
enum wrapping {
	UNWRAPPED,
	AT_COLUMN,
	AT_WORD
};

static const struct reading {
	uint32_t kinds;
	enum wrapping wrapping;
} readings[] = {
	{ PLAIN, UNWRAPPED },
	{ LINE_OURS | LINE_ASTRAY, UNWRAPPED },
	{ LINE_OURS | LINE_UNKNOWN, UNWRAPPED },
	{ LINE_OURS, UNWRAPPED },
	{ PLAIN, AT_COLUMN },
	{ PLAIN, AT_WORD },
	{ LINE_OURS, AT_COLUMN },
	{ LINE_OURS, AT_WORD },
};

void pieces_add(struct pieces *pieces, enum line_kind kind, const char *text)
{
	size_t length = strlen(text);

	buffer_add(&pieces->lines, &(char){ (char)kind }, 1);
	buffer_add(&pieces->lines, text, length + 1);
	pieces->kinds |= kind;
	if (kind == LINE_OURS && length > pieces->widest)
		pieces->widest = length;
}

void pieces_clear(struct pieces *pieces)
{
	pieces->lines.size = 0;
	pieces->kinds = 0;
	pieces->widest = 0;
}

/* What joins text to the piece before it, or NULL if that piece was not wrapped. */
static const char *seam(enum wrapping wrapping, size_t width, const char *before, const char *text)
{
	size_t length;

	if (wrapping == UNWRAPPED || !before)
		return NULL;
	length = strlen(before);
	if (length >= width && (wrapping == AT_COLUMN || !strchr(before, ' ')))
		return "";
	/* Two blanks set off the comment of a step. */
	if (*text == '#' && length + 2 + strcspn(text, " ") >= width)
		return "  ";
	if (wrapping == AT_WORD)
		length += strcspn(text, " ");
	return length + 1 >= width ? " " : NULL;
}

static void assemble(const struct pieces *pieces, const struct reading *reading,
		     struct buffer *report)
{
	const char *before = NULL;

	report->size = 0;
	for (size_t at = 0; at < pieces->lines.size;) {
		uint32_t kind = (uint8_t)pieces->lines.data[at];
		const char *text = pieces->lines.data + at + 1, *joint;
		size_t length = strlen(text);

		at += length + 2;
		if (!(kind & reading->kinds)) {
			joint = seam(reading->wrapping, pieces->widest, before, text);
			if (!joint) {
				before = NULL;
				continue;
			}
			report->size--;
			buffer_add(report, joint, strlen(joint));
		}
		buffer_add(report, text, length);
		buffer_add(report, "\n", 1);
		before = text;
	}
}

void assemble_plainly(const struct pieces *pieces, struct buffer *report)
{
	assemble(pieces, &readings[0], report);
}

static bool may_differ_from_plain(const struct pieces *pieces, const struct reading *reading)
{
	return pieces->kinds & ((reading->wrapping ? LINE_OTHER : 0) | (PLAIN & ~reading->kinds));
}

bool assemble_to_checksum(const struct pieces *pieces, uint32_t checksum, struct buffer *report)
{
	for (size_t i = 0; i < ARRAY_SIZE(readings); i++) {
		if (i && !may_differ_from_plain(pieces, &readings[i]))
			continue;
		assemble(pieces, &readings[i], report);
		if (crc32(0, (const Bytef *)report->data, report->size) == checksum)
			return true;
	}
	assemble_plainly(pieces, report);
	return false;
}
