PROGRAMS += $(BIN)/subhunt
# In front, because an archive must come before those that it needs.
TESTED_ARCHIVES := $(BUILD)/lib/libsubhunt.a $(TESTED_ARCHIVES)

$(BUILD)/lib/libsubhunt.a: $(call objects,$(filter-out %/main.c,$(call sources,apps/subhunt)))
	$(archive)
$(BIN)/subhunt: LIBS = -lncursesw $(CORE_LIBS) -fopenmp
$(BIN)/subhunt: $(call objects,apps/subhunt/main.c) $(BUILD)/lib/libsubhunt.a \
    $(BUILD)/lib/libterminal.a $(CORE)
	$(link)
