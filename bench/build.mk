BENCH := $(BUILD)/lib/libbench.a
FLOOR := $(BUILD)/libexec/hunch/hunch-floor
PROGRAMS += $(BIN)/hunch-bench
LIBEXEC += $(FLOOR)
TESTED_ARCHIVES += $(BENCH)

$(BENCH): $(call objects,$(call sources,bench/load bench/servers bench/compare))
	$(archive)
$(BIN)/hunch-bench: LIBS = -ljansson -levent_core -pthread -lm
$(BIN)/hunch-bench: $(call objects,bench/main.c) $(BENCH) $(CORE) | $(FLOOR)
	$(link)

# A static program is the cheapest to fork. The memory checkers need a dynamic one.
HAS_STATIC_LIBC = $(filter /%,$(shell $(CC) -print-file-name=libc.a))
$(FLOOR): LIBS = $(if $(and $(filter release,$(VARIANT)),$(HAS_STATIC_LIBC)),-static,-z now)
$(FLOOR): $(call objects,bench/floor/floor.c) $(CORE)
	$(link)
