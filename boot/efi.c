#include "boot/efi.h"

#include <string.h>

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

void efi_print(const char *text)
{
	CHAR16 wide[128];

	while (efi_system->ConOut && *text) {
		size_t length = 0;

		for (; *text && length + 2 < sizeof(wide) / sizeof(wide[0]); text++) {
			if (*text == '\n')
				wide[length++] = '\r';
			wide[length++] = (unsigned char)*text;
		}
		wide[length] = 0;
		efi_system->ConOut->OutputString(efi_system->ConOut, wide);
	}
}
