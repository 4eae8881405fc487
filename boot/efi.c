#include "boot/efi.h"

#include <string.h>

#include "arch/bits.h"

#define MAX_ALLOCATIONS 64

static struct {
	EFI_PHYSICAL_ADDRESS base;
	UINTN pages;
} allocations[MAX_ALLOCATIONS];
static size_t allocation_count;

void *efi_alloc_pages(size_t size, uint64_t highest)
{
	EFI_ALLOCATE_TYPE type = highest == UINT64_MAX ? AllocateAnyPages : AllocateMaxAddress;
	UINTN pages = size / EFI_PAGE_SIZE + (size % EFI_PAGE_SIZE || !size);
	EFI_PHYSICAL_ADDRESS base = highest;

	if (allocation_count == MAX_ALLOCATIONS ||
	    EFI_ERROR(efi_boot->AllocatePages(type, EfiLoaderData, pages, &base)))
		return NULL;
	allocations[allocation_count].base = base;
	allocations[allocation_count++].pages = pages;
	return memset((void *)base, 0, pages * EFI_PAGE_SIZE);
}

void *efi_alloc(size_t size)
{
	return efi_alloc_pages(size, UINT64_MAX);
}

void efi_free_all(void)
{
	while (allocation_count) {
		allocation_count--;
		efi_boot->FreePages(allocations[allocation_count].base,
				    allocations[allocation_count].pages);
	}
}

void *efi_protocol(EFI_HANDLE handle, EFI_GUID guid)
{
	void *interface = NULL;
	EFI_STATUS status = handle ? efi_boot->HandleProtocol(handle, &guid, &interface)
				   : efi_boot->LocateProtocol(&guid, NULL, &interface);

	return EFI_ERROR(status) ? NULL : interface;
}

EFI_LOADED_IMAGE *efi_loaded_image(void)
{
	return efi_protocol(efi_image, (EFI_GUID)LOADED_IMAGE_PROTOCOL);
}

size_t efi_handles(EFI_GUID guid, EFI_HANDLE *handles, size_t max)
{
	EFI_HANDLE *all;
	UINTN count;

	if (EFI_ERROR(efi_boot->LocateHandleBuffer(ByProtocol, &guid, NULL, &count, &all)))
		return 0;
	if (count > max)
		count = max;
	memcpy(handles, all, count * sizeof(EFI_HANDLE));
	efi_boot->FreePool(all);
	return count;
}

const void *efi_table(EFI_GUID guid)
{
	for (UINTN i = 0; i < efi_system->NumberOfTableEntries; i++) {
		const EFI_CONFIGURATION_TABLE *entry = &efi_system->ConfigurationTable[i];

		if (memcmp(&entry->VendorGuid, &guid, sizeof(guid)) == 0)
			return entry->VendorTable;
	}
	return NULL;
}

/* Reserved ranges may be either, so they get the benefit of the doubt. */
bool efi_is_ram(uint64_t address)
{
	UINTN size = 0, key, stride = 0;
	bool ram = false;
	uint32_t version;
	void *map;

	/* Allocating room for the map adds to it. */
	efi_boot->GetMemoryMap(&size, NULL, &key, &stride, &version);
	size += EFI_PAGE_SIZE;
	if (EFI_ERROR(efi_boot->AllocatePool(EfiLoaderData, size, &map)))
		return false;
	if (EFI_ERROR(efi_boot->GetMemoryMap(&size, map, &key, &stride, &version)))
		size = 0;
	for (UINTN at = 0; stride && at + stride <= size; at += stride) {
		const EFI_MEMORY_DESCRIPTOR *range = (const void *)((const char *)map + at);

		if (address - range->PhysicalStart < range->NumberOfPages * EFI_PAGE_SIZE)
			ram = range->Type != EfiReservedMemoryType &&
			      range->Type < EfiMemoryMappedIO;
	}
	efi_boot->FreePool(map);
	return ram;
}

void efi_write(const char *text, size_t length)
{
	CHAR16 wide[128];

	while (efi_system->ConOut && length) {
		size_t count = 0;

		for (; length && count + 1 < ARRAY_SIZE(wide); length--)
			wide[count++] = (unsigned char)*text++;
		wide[count] = 0;
		efi_system->ConOut->OutputString(efi_system->ConOut, wide);
	}
}

void efi_print_line(const char *line)
{
	efi_write(line, strlen(line));
	efi_write("\r\n", 2);
}
