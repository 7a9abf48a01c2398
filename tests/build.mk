# Two Criterion programs: `unit` calls functions, and `e2e` runs the real programs. Each file in
# fakes/ is a program of its own that misbehaves on purpose, as do the tests in stuck/.

UNIT := $(BUILD)/tests/unit
E2E := $(BUILD)/tests/e2e
STUCK := $(BUILD)/tests/stuck
FAKES := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fakes/*.c))
SUPPORT := $(call objects,$(call sources,tests/support))
TEST_LIBS := -lcriterion $(CORE_LIBS) -levent_core -lncursesw -lvterm -fopenmp

$(UNIT) $(E2E) $(STUCK): LIBS = $(TEST_LIBS)
$(UNIT): $(call objects,$(call sources,tests/core tests/apps tests/sim tests/bench) bench/speed/calibration.c) \
    $(SUPPORT) \
    $(TESTED_ARCHIVES) $(CORE)
	$(link)
$(E2E): $(call objects,$(call sources,tests/e2e)) $(SUPPORT) $(CORE)
	$(link)
$(STUCK): $(call objects,$(call sources,tests/stuck)) $(SUPPORT) $(CORE)
	$(link)
$(FAKES): LIBS = $(CORE_LIBS)
$(FAKES): $(BUILD)/%: $(BUILD)/obj/%.o $(CORE)
	$(link)

.PHONY: test test-programs check memcheck sanitize coverage

test-programs: $(PROGRAMS) $(UNIT) $(E2E) $(STUCK) $(FAKES) $(TOOLS)

# Runs the tests of VARIANT. ONLY='suite/*' picks some, and KIND=unit or KIND=e2e one program.
KIND := unit e2e
check: test-programs
	@sh tests/run.sh $(VARIANT) $(BUILD) '$(ONLY)' $(KIND:%=$(BUILD)/tests/%)

test: ## Run the unit and end-to-end tests; ONLY='suite/*' picks some
	$(call need,build run test)
	@+$(SUBMAKE) check

memcheck: ## Run the tests under valgrind, child processes included
	$(call need,build run test memcheck)
	@+$(SUBMAKE) check VARIANT=memcheck

sanitize: ## Run the tests with ASan and UBSan
	$(call need,build run test)
	@+$(SUBMAKE) check VARIANT=sanitize

COVERAGE_FLOOR := 95
coverage: ## Show the line coverage of core/, and fail below 95%
	$(call need,build run test coverage)
	@find build/coverage -name '*.gcda' -delete 2>/dev/null || true
	@+$(SUBMAKE) check VARIANT=coverage CC=gcc
	@gcovr --root . --filter core/ --fail-under-line $(COVERAGE_FLOOR) --txt - \
	    --html-details build/coverage/index.html build/coverage/obj/core
