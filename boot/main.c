/* One run: read the options, describe the machine, step through the checks, and end. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "boot/efi.h"
#include "boot/options.h"
#include "boot/text.h"
#include "boot/version.h"
#include "boot/volume.h"
#include "harness/suite.h"

static struct boot_options options;
static struct platform_cpu boot_cpu;
static struct platform platform;
static struct report report;
static char warnings[16][REPORT_LINE_MAX];
static size_t warning_count;

static void warn(const char *message)
{
	if (warning_count < 16)
		strlcpy(warnings[warning_count++], message, sizeof(warnings[0]));
}

static void put(char c)
{
#ifdef __x86_64__
	__asm__ volatile("outb %0, %1" : : "a"(c), "d"((uint16_t)0x3f8));
#else
	*(volatile uint32_t *)0x9000000 = c;
#endif
}

static void emit(const char *line)
{
	while (*line)
		put(*line++);
	put('\r');
	put('\n');
}

static void yield(const char *progress __unused)
{
	efi_boot->Stall(1);
}

static bool run_on(const uint32_t *cpus, uint32_t count, void (*work)(uint32_t cpu, void *arg),
		   void *arg, uint32_t timeout_ms __unused)
{
	if (count != 1 || cpus[0])
		return false;
	work(0, arg);
	return true;
}

static void describe_machine(void)
{
#ifdef __x86_64__
	uint64_t start = __builtin_ia32_rdtsc();

	efi_boot->Stall(2000);
	platform.ticks_per_second = (__builtin_ia32_rdtsc() - start) * 500;
#else
	__asm__("mrs %0, cntfrq_el0" : "=r"(platform.ticks_per_second));
#endif
	platform.cpu_count = 1;
	platform.cpus = &boot_cpu;
	platform.arena_size = PLATFORM_ARENA_BASE + PLATFORM_ARENA_PER_CPU;
	platform.arena = efi_alloc_pages(platform.arena_size, UINT64_MAX);
	platform.emit = emit;
	platform.yield = yield;
	platform.run_on = run_on;
}

static void read_options(void)
{
	EFI_LOADED_IMAGE *image = efi_protocol(efi_image, (EFI_GUID)LOADED_IMAGE_PROTOCOL);
	char *text;

	options_init(&options);
	if (!EFI_ERROR(volume_read_text("pmucheck.cfg", &text)))
		options_parse(&options, text, warn);
	text = efi_alloc(TEXT_DECODED_MAX(image->LoadOptionsSize));
	text_decode(image->LoadOptions, image->LoadOptionsSize, text);
	options_parse_command_line(&options, text, warn);
	options_drop_unmatched(&options, suite_check_name, warn);
	if (*options.script && !EFI_ERROR(volume_read_text(options.script, &text)))
		options.run.script = text;
}

static void run(struct suite *suite)
{
	report_line(&report, "TAP version 13");
	report_line(&report, "1..%u", suite_planned(suite));
	report_line(&report, "# pmucheck version=%s format=%d build=%s profile=%s seed=%" PRIu64,
		    VERSION, REPORT_FORMAT, build_id,
		    options.run.profile == PROFILE_FULL ? "full" : "quick", options.run.seed);
	suite_describe(suite);
	for (size_t i = 0; i < warning_count; i++)
		report_line(&report, "# warning %s", warnings[i]);
	for (uint32_t i = 0; i < suite_planned(suite); i++)
		suite_run(suite, i);
	report_close(&report);
}

EFI_STATUS efi_main(void)
{
	struct suite *suite;

	efi_boot->SetWatchdogTimer(0, 0, 0, NULL);
	efi_print("pmucheck " VERSION "\n");
	read_options();
	describe_machine();
	report.emit = emit;
	suite = platform.arena ? suite_open(&platform, &options.run, &report) : NULL;
	if (!suite)
		return EFI_OUT_OF_RESOURCES;
	emit("");
	if (options.list)
		for (uint32_t i = 0; i < suite_planned(suite); i++)
			emit(suite_planned_name(suite, i));
	else
		run(suite);
	suite_close(suite);

	while (options.end == END_WAIT)
		efi_boot->Stall(100000);
	if (options.end != END_RETURN)
		efi_system->RuntimeServices->ResetSystem(
			options.end == END_REBOOT ? EfiResetCold : EfiResetShutdown, 0, 0, NULL);
	volume_close();
	efi_free_all();
	return EFI_SUCCESS;
}
