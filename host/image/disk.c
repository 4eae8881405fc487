/* Offsets are those of UEFI 2.10 chapter 5 and of Microsoft's FAT specification. */
#include "host/image/disk.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define SECTOR ((size_t)512)
#define HOLE_SIZE 4096
#define FIRST_CLUSTER 2
#define CHAIN_END 0x0fffffff
#define ENTRY_SIZE 32

enum gpt {
	GPT_ENTRIES_LBA = 72,
	GPT_ENTRY_FIRST_LBA = 32
};

enum boot_sector {
	BPB_BytsPerSec = 11,
	BPB_SecPerClus = 13,
	BPB_RsvdSecCnt = 14,
	BPB_NumFATs = 16,
	BPB_TotSec32 = 32,
	BPB_FATSz32 = 36,
	BPB_RootClus = 44,
	BPB_FSInfo = 48,
	BS_FilSysType = 82,
	FSI_Free_Count = 488,
};

enum directory_entry {
	DIR_Attr = 11,
	DIR_NTRes = 12,
	DIR_FstClusHI = 20,
	DIR_WrtDate = 24,
	DIR_FstClusLO = 26,
	DIR_FileSize = 28,
};

#define ATTR_ARCHIVE 0x20
#define NT_LOWER_CASE 0x18
#define JANUARY_1_1980 0x21

static uint32_t get_le(const uint8_t *bytes, size_t size)
{
	uint32_t value = 0;

	while (size--)
		value = value << 8 | bytes[size];
	return value;
}

static void put_le(uint8_t *bytes, size_t size, uint32_t value)
{
	for (size_t i = 0; i < size; i++)
		bytes[i] = value >> 8 * i;
}

static void require(const struct disk *disk, bool condition)
{
	if (!condition)
		die("%s is not a pmucheck image: its first GPT partition must be sound FAT32",
		    disk->path);
}

static uint8_t *at(const struct disk *disk, size_t offset, size_t size)
{
	require(disk, offset <= disk->size && size <= disk->size - offset);
	return disk->bytes + offset;
}

static void find_volume(struct disk *disk)
{
	const uint8_t *header = at(disk, SECTOR, SECTOR), *entry, *boot;
	size_t end;

	require(disk, memcmp(header, "EFI PART", 8) == 0);
	entry = at(disk, get_le(header + GPT_ENTRIES_LBA, 4) * SECTOR, SECTOR);
	disk->volume = get_le(entry + GPT_ENTRY_FIRST_LBA, 4) * SECTOR;
	boot = at(disk, disk->volume, SECTOR);
	require(disk, memcmp(boot + BS_FilSysType, "FAT32", 5) == 0 &&
			      get_le(boot + BPB_BytsPerSec, 2) == SECTOR && boot[BPB_SecPerClus]);

	disk->cluster_size = boot[BPB_SecPerClus] * SECTOR;
	disk->fats = boot[BPB_NumFATs];
	disk->fat_size = get_le(boot + BPB_FATSz32, 4) * SECTOR;
	disk->fat = disk->volume + get_le(boot + BPB_RsvdSecCnt, 2) * SECTOR;
	disk->data = disk->fat + disk->fats * disk->fat_size;
	disk->root = get_le(boot + BPB_RootClus, 4);
	disk->cursor = FIRST_CLUSTER;
	end = disk->volume + get_le(boot + BPB_TotSec32, 4) * SECTOR;
	require(disk, disk->fats && disk->data < end && end <= disk->size);
	disk->clusters = (end - disk->data) / disk->cluster_size + FIRST_CLUSTER;
	require(disk, disk->clusters <= disk->fat_size / 4);
}

struct disk disk_open(const char *path)
{
	struct disk disk = { .path = path };
	int descriptor = open(path, O_RDONLY);
	struct stat file;

	if (descriptor < 0 || fstat(descriptor, &file) != 0)
		die("cannot read %s: %s", path, strerror(errno));
	disk.size = file.st_size;
	require(&disk, S_ISREG(file.st_mode) && disk.size);
	disk.bytes = mmap(NULL, disk.size, PROT_READ | PROT_WRITE, MAP_PRIVATE, descriptor, 0);
	if (disk.bytes == MAP_FAILED)
		die("cannot read %s: %s", path, strerror(errno));
	close(descriptor);
	find_volume(&disk);
	return disk;
}

static bool is_cluster(const struct disk *disk, uint32_t cluster)
{
	return cluster >= FIRST_CLUSTER && cluster < disk->clusters;
}

static uint8_t *cluster_data(const struct disk *disk, uint32_t cluster)
{
	return at(disk, disk->data + (cluster - FIRST_CLUSTER) * disk->cluster_size,
		  disk->cluster_size);
}

static uint32_t next_cluster(const struct disk *disk, uint32_t cluster)
{
	return get_le(at(disk, disk->fat + (size_t)cluster * 4, 4), 4) & CHAIN_END;
}

static void link_cluster(struct disk *disk, uint32_t cluster, uint32_t next)
{
	size_t info = disk->volume + get_le(disk->bytes + disk->volume + BPB_FSInfo, 2) * SECTOR;
	uint8_t *free_count = at(disk, info + FSI_Free_Count, 4);

	if (get_le(free_count, 4) != UINT32_MAX)
		put_le(free_count, 4, get_le(free_count, 4) + !next - !next_cluster(disk, cluster));
	for (uint32_t i = 0; i < disk->fats; i++)
		put_le(at(disk, disk->fat + i * disk->fat_size + (size_t)cluster * 4, 4), 4, next);
}

/* Takes a free cluster, cleared, to follow last if that is not 0. */
static uint32_t extend_chain(struct disk *disk, uint32_t last)
{
	while (is_cluster(disk, disk->cursor) && next_cluster(disk, disk->cursor))
		disk->cursor++;
	if (!is_cluster(disk, disk->cursor))
		die("%s is full", disk->path);
	link_cluster(disk, disk->cursor, CHAIN_END);
	if (last)
		link_cluster(disk, last, disk->cursor);
	memset(cluster_data(disk, disk->cursor), 0, disk->cluster_size);
	return disk->cursor;
}

static void free_chain(struct disk *disk, uint32_t cluster)
{
	while (is_cluster(disk, cluster)) {
		uint32_t next = next_cluster(disk, cluster);

		link_cluster(disk, cluster, 0);
		cluster = next;
	}
}

/* The entry of that name, or else the unused one that ends the directory. */
static uint8_t *find_entry(struct disk *disk, const char *short_name)
{
	uint32_t cluster = disk->root;

	for (uint32_t steps = 0;; steps++) {
		uint8_t *entries;
		uint32_t next;

		require(disk, is_cluster(disk, cluster) && steps < disk->clusters);
		entries = cluster_data(disk, cluster);
		for (size_t i = 0; i < disk->cluster_size; i += ENTRY_SIZE)
			if (!entries[i] || memcmp(entries + i, short_name, DIR_Attr) == 0)
				return entries + i;
		next = next_cluster(disk, cluster);
		cluster = is_cluster(disk, next) ? next : extend_chain(disk, cluster);
	}
}

void disk_put(struct disk *disk, const char *name, const void *data, size_t size)
{
	const char *dot = strchr(name, '.');
	char *short_name = format("%-8.*s%-3s", (int)(dot - name), name, dot + 1);
	uint32_t first = 0, last = 0;
	uint8_t *entry;

	for (char *letter = short_name; *letter; letter++)
		*letter = (char)toupper(*letter);
	entry = find_entry(disk, short_name);
	if (*entry)
		free_chain(disk, get_le(entry + DIR_FstClusHI, 2) << 16 |
					 get_le(entry + DIR_FstClusLO, 2));
	for (size_t done = 0; done < size; done += disk->cluster_size) {
		last = extend_chain(disk, last);
		first = first ?: last;
		memcpy(cluster_data(disk, last), (const uint8_t *)data + done,
		       size - done < disk->cluster_size ? size - done : disk->cluster_size);
	}
	memset(entry, 0, ENTRY_SIZE);
	memcpy(entry, short_name, DIR_Attr);
	entry[DIR_Attr] = ATTR_ARCHIVE;
	entry[DIR_NTRes] = NT_LOWER_CASE;
	put_le(entry + DIR_WrtDate, 2, JANUARY_1_1980);
	put_le(entry + DIR_FstClusHI, 2, first >> 16);
	put_le(entry + DIR_FstClusLO, 2, first);
	put_le(entry + DIR_FileSize, 4, size);
}

void disk_save(const struct disk *disk, const char *path)
{
	static const uint8_t zeros[HOLE_SIZE];
	struct output output = output_open(path);

	for (size_t done = 0; done < disk->size; done += HOLE_SIZE) {
		bool last = disk->size - done <= HOLE_SIZE;

		if (output.temporary && !last && memcmp(disk->bytes + done, zeros, HOLE_SIZE) == 0)
			continue;
		if (output.temporary)
			fseeko(output.file, (off_t)done, SEEK_SET);
		fwrite(disk->bytes + done, 1, last ? disk->size - done : HOLE_SIZE, output.file);
	}
	output_close(&output);
}
