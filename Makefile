# Each folder says what it builds in its own build.mk. `make help` lists the targets.

VERSION := 1.2.0
CFLAGS ?= -O2 -g
# The tests of the web pages and `make results` use the system's Python, with its packages.
PYTHON ?= /usr/bin/python3

# A variant is the whole tree built another way, in a folder of its own.
VARIANT ?= release
BUILD := $(if $(filter release,$(VARIANT)),build,build/$(VARIANT))
BIN := $(BUILD)/bin
FLAGS_sanitize := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
FLAGS_memcheck := -gdwarf-4
FLAGS_coverage := -O0 --coverage -fprofile-update=atomic
FLAGS_strict := -Werror -g0

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
    -Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wundef -Wvla
# No fused multiply-add: it rounds differently, and a seed must give the same games everywhere.
LANGUAGE := -std=c17 -D_GNU_SOURCE -DHUNCH_VERSION='"$(VERSION)"' -Icore -I. -fopenmp \
    -ffp-contract=off
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(FLAGS_$(VARIANT))
LINK = $(CC) $(CFLAGS) $(FLAGS_$(VARIANT)) -Wl,--as-needed $(LDFLAGS)

# $(call sources,FOLDERS) and $(call objects,SOURCES)
sources = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
# $(call embedded,FOLDERS): the objects that hold their style sheets and scripts.
embedded = $(patsubst %,$(BUILD)/embedded/%.o,$(sort $(shell find $(1) -path '*/web/*' -type f)))

# The recipes for a program, which takes its libraries from LIBS, and for an archive.
define link
@mkdir -p $(@D)
$(call say,LINK)$(LINK) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(LIBS) $(LDLIBS)
endef
define archive
@mkdir -p $(@D) && rm -f $@
$(call say,AR  )$(AR) rcs $@ $^
endef
say = $(if $(V),,@echo '  $(1) $@' && )

# $(call need,GROUPS) installs the Debian packages that are missing.
need = @NO_INSTALL='$(NO_INSTALL)' CC='$(CC)' sh .ci/packages.sh $(1)
SUBMAKE = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc))

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all tools run clean help FORCE

# The build.mk files add to these. Programs are installed, and tools are not.
PROGRAMS :=
TOOLS :=
TESTED_ARCHIVES :=
include core/build.mk $(sort $(wildcard apps/*.mk apps/*/build.mk sim/*.mk bench/*.mk bench/*/*.mk))
include $(sort $(wildcard tests/*.mk tests/*/*.mk results/*.mk .ci/*.mk))

all: $(PROGRAMS) ## Build the programs into build/bin

tools: $(TOOLS)

run: ## Build, then simulate, load-test and plot into build/run/index.html
	$(call need,build run)
	@+$(SUBMAKE) all
	@sh bench/tour.sh $(BIN) $(BUILD)/run

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,CC  )$(COMPILE) $(EXTRA_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/embedded/%.o: % $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,CC  ){ echo 'const char web_$(subst .,_,$(<F))[] = {'; \
	    od -An -v -td1 $< | sed 's/[0-9]\+/&,/g'; echo '0};'; } | $(CC) $(CFLAGS) -xc -c -o $@ -

# Another compiler or other flags rebuild everything, but `make install` installs what was built.
$(BUILD)/flags: export HUNCH_FLAGS := $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(VERSION)
$(BUILD)/flags: $(if $(filter install,$(MAKECMDGOALS)),,FORCE)
	@mkdir -p $(@D)
	@$(CC) $(CPPFLAGS) $(CFLAGS) -E .ci/requirements.h >/dev/null
	@echo "$$HUNCH_FLAGS" | cmp -s - $@ || echo "$$HUNCH_FLAGS" >$@

clean: ## Delete everything that was built
	rm -rf build

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' $(filter-out %.d,$(MAKEFILE_LIST)) | sort | \
	    awk -F'|' '{ printf "  make %-14s %s\n", $$1, $$2 }'

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
