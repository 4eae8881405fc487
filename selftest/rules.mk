# Host tests in C: selftest/unit/NAME_test.c is linked with the sources in its "Links:" comment
# lines, and runs under ASan and UBSan. Tests in shell are selftest/*.t.

UNIT_TESTS := $(patsubst selftest/unit/%.c,%,$(wildcard selftest/unit/*_test.c))
TEST_PROGRAMS += $(UNIT_TESTS:%=$(BUILD)/selftest/%)

$(BUILD)/sanitized/%.o: %.c
	@mkdir -p $(@D)
	$(HOSTCC) $(HOST_CFLAGS) $(SANITIZE) -c $< -o $@

unit_links = $(shell sed -n 's|^ \* Links: ||p' selftest/unit/$1.c)
unit_sources = selftest/unit/$1.c selftest/unit/unit.c $(wildcard $(filter-out -l%,$2))

define unit_test
$(BUILD)/selftest/$1: $(patsubst %.c,$(BUILD)/sanitized/%.o,$(call unit_sources,$1,$2))
	@mkdir -p $$(@D)
	$(HOSTCC) $(SANITIZE) $$^ $(filter -l%,$2) -o $$@
endef
$(foreach test,$(UNIT_TESTS),$(eval $(call unit_test,$(test),$(call unit_links,$(test)))))

-include $(shell find $(BUILD)/sanitized -name '*.d' 2>/dev/null)

.PHONY: test test-programs
test-programs: all $(TEST_PROGRAMS)

test:
	@scripts/need $$(sed 's/#.*//' scripts/packages/*)
	@$(MAKE) --no-print-directory -s -j$$(nproc) test-programs
	@selftest/run $(wildcard selftest/*.t) $(TEST_PROGRAMS)
