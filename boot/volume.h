/* The volume that the image was loaded from, which is the only one that it touches. */
#ifndef BOOT_VOLUME_H
#define BOOT_VOLUME_H

#include "boot/efi.h"

/* Longer than any options file or script. */
#define VOLUME_TEXT_MAX (1u << 20)

#define VOLUME_PATH_MAX 512

union file_info {
	EFI_FILE_INFO info;
	uint8_t room_for_the_name[sizeof(EFI_FILE_INFO) + sizeof(CHAR16) * VOLUME_PATH_MAX];
};

/* Its root, or NULL if it has no file system, as after a network boot. */
EFI_FILE *volume_root(void);
void volume_close(void);

/*
 * To be told of a failed write. False if the volume and its open files must not be used again,
 * not even to close them: edk2 has crashed in Close() after a USB drive refused a write.
 */
bool volume_survives(EFI_STATUS status);

/* The name is UTF-8, with either kind of slash. */
EFI_STATUS volume_open(const char *name, uint64_t mode, EFI_FILE **file);

EFI_STATUS volume_file_info(EFI_FILE *file, union file_info *about);

/* Reads a whole file into terminated memory, unless it is longer than max. */
EFI_STATUS volume_read(const char *name, size_t max, char **bytes, size_t *size);

/* Reads a text file from beside the image, or else from the root. See text_decode(). */
EFI_STATUS volume_read_text(const char *name, char **text);

/* Why a file could not be read or written. */
const char *volume_error(EFI_STATUS status);

#endif
