#include "host/image/iso.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/image/config.h"

/*
 * El Torito gives the size of a boot image in 16 bits of sectors, too few for any FAT32. So the
 * files move to a FAT16 volume of 8 MiB, which also loads sooner over a BMC's network.
 */
#define EPOCH "315532800" /* 1980, where FAT begins */
#define BOOT_SECTORS "16384"
#define ISO_SIZE_MAX (64 << 20)
#define NOT_FOUND 127

static char *scratch;

static int remove_one(const char *path, const struct stat *file, int type, struct FTW *walk)
{
	(void)file, (void)type, (void)walk;
	return remove(path);
}

static void remove_scratch(void)
{
	nftw(scratch, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

/* xorriso announces itself on standard error, which is therefore shown only after a failure. */
__attribute__((noreturn)) static void become_tool(strings words)
{
	/* The same options give the same bytes. */
	setenv("SOURCE_DATE_EPOCH", EPOCH, 1);
	setenv("TZ", "UTC", 1);
	setenv("MTOOLS_SKIP_CHECK", "1", 1);
	APPEND(words, NULL);
	if (chdir(scratch) == 0 && freopen("errors", "w", stderr))
		execvp(words.items[0], (char *const *)words.items);
	_exit(NOT_FOUND);
}

/* Runs a command, whose words hold no blanks, in the scratch directory. */
static void run_tool(const char *package, const char *command)
{
	strings words = split(command, " ");
	pid_t child = fork();
	int status = -1;
	size_t size;

	if (child == 0)
		become_tool(words);
	if (child < 0 || waitpid(child, &status, 0) < 0)
		die("cannot run %s: %s", words.items[0], strerror(errno));
	if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND)
		die("an ISO needs the program %s: install the package %s", words.items[0], package);
	if (status) {
		fputs(read_file(format("%s/errors", scratch), ISO_SIZE_MAX, &size), stderr);
		die("this failed: %s", command);
	}
}

void iso_save(const struct disk *disk, bool has_script, const char *path)
{
	struct output output;
	const char *bytes;
	size_t size;

	scratch = format("%s/pmucheck.XXXXXX", getenv("TMPDIR") ?: "/tmp");
	if (!mkdtemp(scratch))
		die("cannot make %s: %s", scratch, strerror(errno));
	atexit(remove_scratch);
	disk_save(disk, format("%s/disk.img", scratch));
	mkdir(format("%s/cd", scratch), 0755);

	/* The files are in the CD's own tree too, for people and for firmware that reads it. */
	run_tool("mtools", format("mcopy -s -i disk.img@@%zu ::* cd", disk->volume));
	run_tool("mtools", "mformat -C -i efi.img -T " BOOT_SECTORS
			   " -c 2 -h 64 -s 32 -N 706d7563 -v PMUCHECK ::");
	run_tool("mtools", format("mcopy -s -i efi.img cd/EFI cd/" CONFIG_NAME " %s ::",
				  has_script ? "cd/" SCRIPT_NAME : ""));
	run_tool("xorriso", "xorriso -as mkisofs -quiet -r -J -V PMUCHECK "
			    "--set_all_file_dates @" EPOCH " "
			    "-e efi.img -no-emul-boot -o cd.iso cd efi.img");

	bytes = read_file(format("%s/cd.iso", scratch), ISO_SIZE_MAX, &size);
	output = output_open(path);
	fwrite(bytes, 1, size, output.file);
	output_close(&output);
}
