/* The machine while it is still firmware's. boot/x86_64/ and boot/arm64/ each provide this. */
#ifndef BOOT_BOARD_H
#define BOOT_BOARD_H

#include "boot/tables/facts.h"

/* Many arm64 machines have no RAM below 4 GiB. */
#ifdef __x86_64__
#define BOARD_ARENA_LIMIT UINT32_MAX
#else
#define BOARD_ARENA_LIMIT UINT64_MAX
#endif

/* Of cpu_time(). */
uint64_t board_ticks_per_second(void);

/*
 * Calls a function that does not call firmware. False if an exception cut it short. Unlike
 * cpu_guard(), this needs no memory and no borrowed CPU, so it works before there is a report.
 */
bool board_try(void (*function)(void *arg), void *arg);

/* Has firmware map a device's registers, if it has not. False if they are still unmapped. */
bool board_map_device(uint64_t base, uint64_t size);

/* Where there are no I/O ports, they read as absent ones do. */
uint8_t board_port_read(uint16_t port);
void board_port_write(uint16_t port, uint8_t value);

/* ACPI's root pointer from where a BIOS leaves it, or NULL. */
const void *board_legacy_rsdp(void);

/* The boot CPU's model and microcode, as key=value words for the report's header. */
void board_describe_cpu(char *text, size_t size);

/* For struct platform. */
const char *board_hypervisor(struct facts *facts);

#endif
