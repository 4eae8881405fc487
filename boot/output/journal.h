/* The report's file, which is also the saved progress. Any failure gives one warning. */
#ifndef BOOT_OUTPUT_JOURNAL_H
#define BOOT_OUTPUT_JOURNAL_H

#include <stdbool.h>
#include <stddef.h>

/* Looks through the volume. Returns the newest report there, terminated, or NULL. */
const char *journal_newest(void);

/* Goes on in that file, after its first bytes. False if it cannot be written. */
bool journal_reopen(size_t length);

/* Starts the file after that one. */
void journal_create(void);

/* Brings the file up to the report so far, and has the disk store it. */
void journal_save(const char *report, size_t length);

/* Leaves the file as one that is not to be taken up again. */
void journal_abandon(void);

void journal_close(void);

/* NULL unless the file holds all that it was given. */
const char *journal_name(void);

#endif
