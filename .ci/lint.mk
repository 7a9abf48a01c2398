C_FILES := $(sort $(shell find core apps sim bench tests -name '*.[ch]'))
TIDY_STAMPS := $(patsubst %.c,build/tidy/%.ok,$(filter %.c,$(C_FILES)))
JS_FILES := $(sort $(shell find core sim -name '*.js'))
GAME_SCRIPTS := $(sort $(shell find apps -name '*.js'))
PYTHON_SOURCE := $(sort $(shell find .ci sim results tests/fakes -name '*.py'))
CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
TSC := tsc --allowJs --checkJs --noEmit --strict --target es2019 --lib es2019,dom,dom.iterable

.PHONY: format lint lint-scripts tidy

format: ## Lay out all code with clang-format
	@$(CLANG_FORMAT) -i $(C_FILES)

lint: ## Check layout, include order, warnings under gcc and clang, clang-tidy, and the scripts
	$(call need,build test lint mpi)
	@$(CLANG_FORMAT) --dry-run --Werror $(C_FILES)
	sh .ci/layers.sh
	$(PYTHON) .ci/links.py
	@+$(SUBMAKE) lint-scripts
	@+$(SUBMAKE) test-programs VARIANT=strict MPI=1 CC=gcc
	@+$(SUBMAKE) tidy

# NODE_PATH lets a Node that is not Debian's find the modules of Debian's eslint.
# Each script of a report is a program of its own, and those of the games are one together.
lint-scripts:
	$(PYTHON) -m flake8 --max-line-length 100 $(PYTHON_SOURCE) tests/web tests/guides
	$(PYTHON) -m mypy --strict --cache-dir build/mypy $(PYTHON_SOURCE)
	NODE_PATH=/usr/share/nodejs eslint --no-eslintrc -c .ci/eslint.json -f unix $(JS_FILES) \
	    $(GAME_SCRIPTS)
	$(foreach file,$(JS_FILES),$(TSC) $(file) &&) $(TSC) $(GAME_SCRIPTS)

tidy: $(TIDY_STAMPS)

# Debian can hold the omp.h of only one LLVM at a time, so a clang-tidy of another borrows it.
build/tidy/include:
	@mkdir -p $@ && cp $(firstword $(wildcard /usr/lib/llvm-*/lib/clang/*/include/omp.h) /dev/null) $@

# clang-tidy reports clang's warnings too. A file is checked again when it, or a header that it
# includes, changes.
build/tidy/%.ok: %.c .clang-tidy | build/tidy/include
	@mkdir -p $(@D)
	$(call say,TIDY)$(CLANG_TIDY) --quiet $< -- $(LANGUAGE) $(WARNINGS) $(EXTRA_CFLAGS) \
	    -idirafter build/tidy/include -fno-caret-diagnostics
	@$(CC) $(LANGUAGE) $(EXTRA_CFLAGS) -MM -MP -MT $@ -MF $(@:.ok=.d) $< && touch $@

-include $(wildcard $(TIDY_STAMPS:.ok=.d))
