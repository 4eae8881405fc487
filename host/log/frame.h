/*
 * Finds a report's line inside what a logger put around it: a time stamp, "(d1)", mail quoting, a
 * JSON record. No logger is known by name; the frame is learnt from the report's first lines.
 */
#ifndef HOST_LOG_FRAME_H
#define HOST_LOG_FRAME_H

#include "host/base/base.h"

struct frame {
	uint64_t shape; /* of the prefix: its punctuation, and where its words and numbers are */
	size_t prefix_length;
	char suffix[32];
};

enum line_kind {
	LINE_OURS = 1,
	LINE_UNKNOWN = 2, /* framed like the report, with a keyword that is not known */
	LINE_ASTRAY = 4,  /* reads like the report, behind another prefix */
	LINE_OTHER = 8,
};

uint64_t frame_shape(const char *line, const char *start);

/* Where "1..N" starts in the line, or NULL. */
char *frame_find_plan(char *line);

/* Cuts the plan line down to "1..N", and keeps what followed as the suffix of every line. */
void frame_learn_suffix(struct frame *frame, const char *line, char *plan);

/* Cuts off the suffix of the text that begins at start. */
void frame_trim(const struct frame *frame, const char *line, char *start);

/* Leaves in *text the line without its frame. */
enum line_kind frame_classify(const struct frame *frame, char *line, char **text);

#endif
