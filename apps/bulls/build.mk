PROGRAMS += $(BIN)/bulls
TESTED_ARCHIVES += $(BUILD)/lib/libbulls.a

$(BUILD)/lib/libbulls.a: $(call objects,$(filter-out %/main.c,$(call sources,apps/bulls)))
	$(archive)
$(BIN)/bulls: LIBS = -lncursesw $(CORE_LIBS) -fopenmp
$(BIN)/bulls: $(call objects,apps/bulls/main.c) $(BUILD)/lib/libbulls.a \
    $(BUILD)/lib/libterminal.a $(CORE)
	$(link)
