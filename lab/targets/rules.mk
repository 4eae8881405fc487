# The slow tests: every target of lab/run, and whatever else is in selftest/lab/.

.PHONY: lab ci-extra ci-hypervisors
lab: all
	@JOBS=$${JOBS:-1} selftest/run $(wildcard selftest/lab/*.t)

# What CI runs after "make test".
ci-extra: ci-hypervisors
ci-hypervisors: all
	@TARGETS="kvm-arm64-6.1 xen-hvm" selftest/run selftest/lab/targets.t
