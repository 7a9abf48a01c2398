CORE := $(BUILD)/lib/libhunch.a
# A program gets only those of these that it uses.
CORE_LIBS := -ljansson -lfontconfig -larchive -lnettle -lseccomp -pthread -lm

$(CORE): $(call objects,$(call sources,core)) $(call embedded,core)
	$(archive)

# Packing a cell into a vector register and out again costs a twentieth of each match.
$(call objects,core/subhunt/runner_direct.c): EXTRA_CFLAGS = -fno-tree-slp-vectorize
