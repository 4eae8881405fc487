#include "boot/output/screen.h"

#include <string.h>

#include "boot/efi.h"
#include "boot/output/font.h"

#define MAX_DISPLAYS 4
#define MAX_SCALE 6

/* A cell's margin all round, since monitors and cameras crop the edge. */
#define PAGE_WIDTH ((PAGE_COLUMNS + 2) * CELL_WIDTH)
#define PAGE_HEIGHT ((PAGE_ROWS + 2) * CELL_HEIGHT)
#define ROW_PIXELS_MAX ((size_t)PAGE_WIDTH * CELL_HEIGHT * MAX_SCALE * MAX_SCALE)

static const uint32_t colours[] = {
	[TONE_PLAIN] = 0xffffff, [TONE_DIM] = 0xb8b8b8,	    [TONE_GOOD] = 0x60ff60,
	[TONE_BAD] = 0xff7070,	 [TONE_WARNING] = 0xffe060,
};

static struct display {
	EFI_GRAPHICS_OUTPUT_PROTOCOL *output;
	uint32_t scale;
} displays[MAX_DISPLAYS];
static size_t display_count;
static uint32_t *pixels;
static struct page shown;

static void add_display(EFI_GRAPHICS_OUTPUT_PROTOCOL *output)
{
	uint32_t scale = MAX_SCALE;

	if (!output || !output->Mode || !output->Mode->Info)
		return;
	while (scale * PAGE_WIDTH > output->Mode->Info->HorizontalResolution ||
	       scale * PAGE_HEIGHT > output->Mode->Info->VerticalResolution)
		scale--;
	if (scale)
		displays[display_count++] = (struct display){ output, scale };
}

/* On the console's handle edk2 puts a stand-in for all outputs, which has no device path. */
bool screen_open(void)
{
	EFI_GUID graphics = EFI_GRAPHICS_OUTPUT_PROTOCOL_GUID;
	EFI_HANDLE handles[MAX_DISPLAYS];
	size_t count = efi_handles(graphics, handles, MAX_DISPLAYS);

	for (size_t i = 0; i < count; i++)
		if (handles[i] != efi_system->ConsoleOutHandle ||
		    efi_protocol(handles[i], (EFI_GUID)DEVICE_PATH_PROTOCOL))
			add_display(efi_protocol(handles[i], graphics));
	if (display_count)
		pixels = efi_alloc(ROW_PIXELS_MAX * sizeof(*pixels));
	if (!pixels)
		display_count = 0;
	return display_count;
}

void screen_clear(void)
{
	EFI_GRAPHICS_OUTPUT_BLT_PIXEL black = { 0 };

	for (size_t i = 0; i < display_count; i++) {
		EFI_GRAPHICS_OUTPUT_PROTOCOL *output = displays[i].output;

		output->Blt(output, &black, EfiBltVideoFill, 0, 0, 0, 0,
			    output->Mode->Info->HorizontalResolution,
			    output->Mode->Info->VerticalResolution, 0);
	}
	memset(&shown, 0, sizeof(shown));
}

static uint32_t *render_dots(uint32_t *pixel, const struct row *row, size_t columns, size_t y,
			     uint32_t scale)
{
	const char *text = row->text;

	while (columns--) {
		uint8_t glyph = (uint8_t)(*text ? *text++ : ' ') - FONT_FIRST;
		uint32_t dots =
			glyph < FONT_GLYPHS ? font[glyph][y] << (CELL_WIDTH - GLYPH_WIDTH) : 0;

		for (uint32_t dot = 1 << (CELL_WIDTH - 1); dot; dot >>= 1)
			for (uint32_t i = 0; i < scale; i++)
				*pixel++ = dots & dot ? colours[row->tone] : 0;
	}
	return pixel;
}

static void draw_row(const struct display *display, size_t index, const struct row *row,
		     size_t columns)
{
	size_t scale = display->scale, width = columns * CELL_WIDTH * scale;
	uint32_t *pixel = pixels;

	for (size_t y = 0; y < GLYPH_HEIGHT; y++) {
		pixel = render_dots(pixel, row, columns, y, scale);
		for (size_t i = 1; i < scale; i++, pixel += width)
			memcpy(pixel, pixel - width, width * sizeof(*pixel));
	}
	display->output->Blt(display->output, (EFI_GRAPHICS_OUTPUT_BLT_PIXEL *)pixels,
			     EfiBltBufferToVideo, 0, 0, CELL_WIDTH * scale,
			     (index + 1) * CELL_HEIGHT * scale, width, GLYPH_HEIGHT * scale, 0);
}

void screen_show(const struct page *page)
{
	static const struct row blank;

	for (size_t i = 0; display_count && i < PAGE_ROWS; i++) {
		const struct row *row = i < page->count ? &page->rows[i] : &blank;
		struct row *old = &shown.rows[i];
		size_t columns =
			strlen(strlen(row->text) > strlen(old->text) ? row->text : old->text);

		if (!columns || (row->tone == old->tone && strcmp(row->text, old->text) == 0))
			continue;
		for (size_t d = 0; d < display_count; d++)
			draw_row(&displays[d], i, row, columns);
		*old = *row;
	}
}
