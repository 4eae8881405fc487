/* Puts files on a copy of pmucheck.img, with no tool that a runner's host might lack. */
#ifndef HOST_IMAGE_DISK_H
#define HOST_IMAGE_DISK_H

#include "host/base/base.h"

struct disk {
	const char *path;
	uint8_t *bytes; /* a private mapping of the file */
	size_t size;

	/* The FAT32 volume in the first partition. Offsets are from the start of the disk. */
	size_t volume, fat, data;
	size_t fat_size, cluster_size;
	uint32_t fats, clusters, root, cursor;
};

/* These die on a disk that is not laid out like pmucheck.img, or has no room. */
struct disk disk_open(const char *path);

/* Adds or replaces a file in the root directory. Its name must fit 8.3. */
void disk_put(struct disk *disk, const char *name, const void *data, size_t size);

/* Leaves holes where the output allows. */
void disk_save(const struct disk *disk, const char *path);

#endif
