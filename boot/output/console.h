/* Which serial ports firmware's console goes to. */
#ifndef BOOT_OUTPUT_CONSOLE_H
#define BOOT_OUTPUT_CONSOLE_H

#include "boot/efi.h"

/* Whether what goes to firmware's console may come out of a serial port. */
bool console_is_redirected(void);

/* The index of the first of these ports that the console is on, or else 0. */
size_t console_port(EFI_HANDLE *handles, size_t count);

#endif
