/* One run: read the options, describe the machine, step through the checks, and end. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "boot/efi.h"
#include "boot/machine.h"
#include "boot/options.h"
#include "boot/text.h"
#include "boot/version.h"
#include "boot/volume.h"
#include "harness/suite.h"

static struct boot_options options;
static struct platform platform;
static struct report report;
static char warnings[16][REPORT_LINE_MAX];
static size_t warning_count;

static void complain(const char *message)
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

static void read_options(void)
{
	EFI_LOADED_IMAGE *image = efi_protocol(efi_image, (EFI_GUID)LOADED_IMAGE_PROTOCOL);
	char *text;

	options_init(&options);
	if (!EFI_ERROR(volume_read_text("pmucheck.cfg", &text)))
		options_parse(&options, text, complain);
	text = efi_alloc(TEXT_DECODED_MAX(image->LoadOptionsSize));
	text_decode(image->LoadOptions, image->LoadOptionsSize, text);
	options_parse_command_line(&options, text, complain);
	options_drop_unmatched(&options, suite_check_name, complain);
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
	machine_describe(&report);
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
	machine_read_tables();
	platform.emit = emit;
	platform.yield = yield;
	report.emit = emit;
	suite = machine_open(&platform) ? suite_open(&platform, &options.run, &report) : NULL;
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
