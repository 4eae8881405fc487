# Each part of the tree brings its own rules in a rules.mk, and adds to PRODUCTS and TEST_PROGRAMS.

VERSION := 0.1.0
BUILD ?= build

WARNINGS := -Wall -Wextra -Werror -Wmissing-prototypes -Wstrict-prototypes -Wshadow -Wvla
HOSTCC ?= cc
HOST_CFLAGS := -std=gnu11 -O2 -g -I. $(WARNINGS) -MMD -MP
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all

PRODUCTS :=
TEST_PROGRAMS :=

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

include boot/rules.mk host/rules.mk host/install.mk lab/rules.mk selftest/rules.mk scripts/rules.mk

.PHONY: all clean
all: $(PRODUCTS)

clean:
	rm -rf $(BUILD)
