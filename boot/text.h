/* Text files as people save them, and load options as firmware passes them. */
#ifndef BOOT_TEXT_H
#define BOOT_TEXT_H

#include <stddef.h>

/* The room that text_decode() needs for this many bytes. */
#define TEXT_DECODED_MAX(size) (2 * (size) + 1)

/*
 * Turns UTF-8, or UTF-16 of either byte order, with or without a byte-order mark, into terminated
 * UTF-8 whose lines end in LF. The text ends at its first NUL character.
 */
void text_decode(const void *bytes, size_t size, char *text);

#endif
