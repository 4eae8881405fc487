#include "boot/output/console.h"

#include <string.h>

#define CONSOLE_PATHS_MAX 4096

/* The devices behind firmware's console, as device paths. Returns their size, or 0 if unknown. */
static size_t console_paths(uint8_t paths[CONSOLE_PATHS_MAX])
{
	EFI_GUID global = EFI_GLOBAL_VARIABLE;
	UINTN size = CONSOLE_PATHS_MAX;

	if (EFI_ERROR(efi_system->RuntimeServices->GetVariable(L"ConOut", &global, NULL, &size,
							       paths)))
		return 0;
	return size;
}

static bool path_starts_with(const EFI_DEVICE_PATH *whole, const uint8_t *start, size_t size)
{
	const EFI_DEVICE_PATH *end = whole;

	while (!IsDevicePathEnd(end) && DevicePathNodeLength(end))
		end = NextDevicePathNode(end);
	return (size_t)((const char *)end - (const char *)whole) >= size &&
	       memcmp(whole, start, size) == 0;
}

/* Whether a serial port is among the console's devices: any port, or the one with this path. */
static bool console_has_port(const uint8_t *paths, size_t size, const EFI_DEVICE_PATH *port)
{
	size_t start = 0, length;

	for (size_t at = 0; at + sizeof(EFI_DEVICE_PATH) <= size; at += length) {
		const EFI_DEVICE_PATH *node = (const EFI_DEVICE_PATH *)(paths + at);

		length = DevicePathNodeLength(node);
		if (!length)
			break;
		if (IsDevicePathEndType(node))
			start = at + length;
		else if (node->Type == MESSAGING_DEVICE_PATH && node->SubType == MSG_UART_DP &&
			 (!port || path_starts_with(port, paths + start, at - start)))
			return true;
	}
	return false;
}

/* U-Boot has no such variable, and its console is nearly always a UART. */
bool console_is_redirected(void)
{
	uint8_t paths[CONSOLE_PATHS_MAX];
	size_t size = console_paths(paths);

	return !size || console_has_port(paths, size, NULL);
}

size_t console_port(EFI_HANDLE *handles, size_t count)
{
	uint8_t paths[CONSOLE_PATHS_MAX];
	size_t size = console_paths(paths);

	for (size_t i = 0; i < count; i++) {
		const EFI_DEVICE_PATH *port =
			efi_protocol(handles[i], (EFI_GUID)DEVICE_PATH_PROTOCOL);

		if (port && console_has_port(paths, size, port))
			return i;
	}
	return 0;
}
