C_FILES := $(sort $(shell find core apps sim bench tests -name '*.[ch]'))
TIDY_STAMPS := $(patsubst %.c,build/tidy/%.ok,$(filter %.c,$(C_FILES)))

.PHONY: format lint tidy

format: ## Lay out all code with clang-format
	@clang-format -i $(C_FILES)

lint: ## Check layout, include order, warnings under gcc and clang, and clang-tidy
	$(call need,build test lint mpi)
	@clang-format --dry-run --Werror $(C_FILES)
	sh .ci/layers.sh
	@+$(SUBMAKE) test-programs VARIANT=strict MPI=1 CC=gcc
	@+$(SUBMAKE) test-programs VARIANT=strict-clang MPI=1 CC=clang
	@+$(SUBMAKE) tidy

tidy: $(TIDY_STAMPS)

# A file is checked again when it, or a header that it includes, changes.
build/tidy/%.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	$(call say,TIDY)clang-tidy --quiet $< -- $(LANGUAGE) $(EXTRA_CFLAGS) -fno-caret-diagnostics
	@$(CC) $(LANGUAGE) $(EXTRA_CFLAGS) -MM -MP -MT $@ -MF $(@:.ok=.d) $< && touch $@

-include $(wildcard $(TIDY_STAMPS:.ok=.d))
