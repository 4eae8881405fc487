/* What boot/x86_64/ and boot/arm64/ each provide. */
#ifndef BOOT_CPU_H
#define BOOT_CPU_H

#include "boot/tables/facts.h"

/* Many arm64 machines have no RAM below 4 GiB. */
#ifdef __x86_64__
#define CPU_ARENA_LIMIT UINT32_MAX
#else
#define CPU_ARENA_LIMIT UINT64_MAX
#endif

uint64_t cpu_ticks(void);
uint64_t cpu_ticks_per_second(void);

/* Calls a function that does not call firmware. False if an exception cut it short. */
bool cpu_guarded(void (*function)(void *arg), void *arg);

/* Has firmware map a device's registers, if it has not. False if they are still unmapped. */
bool cpu_map_device(uint64_t base, uint64_t size);

/* Where there are no I/O ports, they read as absent ones do. */
uint8_t cpu_port_read(uint16_t port);
void cpu_port_write(uint16_t port, uint8_t value);

/* ACPI's root pointer from where a BIOS leaves it, or NULL. */
const void *cpu_legacy_rsdp(void);

/* The boot CPU's model and microcode, as key=value words for the report's header. */
void cpu_describe(char *text, size_t size);

/* For struct platform. */
const char *cpu_hypervisor(struct facts *facts);

/* Leaves in the facts the CPUs that can be started, at least one, and the boot CPU first. */
void smp_open(struct facts *facts);

/* As struct platform's run_on(), for a list that holds a CPU other than the boot CPU. */
struct smp_job {
	const uint32_t *cpus;
	uint32_t count;
	void (*work)(uint32_t cpu, void *arg);
	void *arg;
	uint32_t timeout_ms;
	bool with_boot_cpu;
	uint8_t *stacks; /* CPU n's ends at n times PLATFORM_STACK_SIZE */
	void (*yield)(void);
};
bool smp_run(const struct smp_job *job);

/* False if a CPU that timed out may still be running the image's code. */
bool smp_is_idle(void);

#endif
