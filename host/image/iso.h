/* Makes a CD image that UEFI boots on both architectures, for a BMC's virtual media. */
#ifndef HOST_IMAGE_ISO_H
#define HOST_IMAGE_ISO_H

#include "host/image/disk.h"

/* The CD holds the disk's files. Needs mtools and xorriso. */
void iso_save(const struct disk *disk, bool has_script, const char *path);

#endif
