/* UEFI, as the rest of boot/ uses it. */
#ifndef BOOT_EFI_H
#define BOOT_EFI_H

#include <efi.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/cdefs.h>

extern EFI_HANDLE efi_image;
extern EFI_SYSTEM_TABLE *efi_system;
extern EFI_BOOT_SERVICES *efi_boot;

/* Where firmware enters, and what that calls once the image is relocated. */
EFI_STATUS EFIAPI efi_entry(EFI_HANDLE image, EFI_SYSTEM_TABLE *system);
EFI_STATUS efi_main(void);

/* Zeroed memory that is freed when the image returns, or NULL. */
void *efi_alloc(size_t size);

/* The same in whole pages, all at or below an address. */
void *efi_alloc_pages(size_t size, uint64_t highest);
void efi_free_all(void);

/* A protocol on a handle, or on any handle if that is NULL. NULL if there is none. */
void *efi_protocol(EFI_HANDLE handle, EFI_GUID guid);

/* This image's device, path and options, or NULL. */
EFI_LOADED_IMAGE *efi_loaded_image(void);

/* Fills in the handles that have a protocol, and returns how many. */
size_t efi_handles(EFI_GUID guid, EFI_HANDLE *handles, size_t max);

/* An entry of the configuration table, or NULL. */
const void *efi_table(EFI_GUID guid);

/* Whether the memory map has anything but a device's registers at an address. */
bool efi_is_ram(uint64_t address);

/* Writes ASCII to firmware's console, where a line ends in CR LF. */
void efi_write(const char *text, size_t length);
void efi_print_line(const char *line);

#endif
