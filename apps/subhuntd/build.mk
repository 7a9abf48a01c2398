SUBHUNTD := $(BUILD)/lib/libsubhuntd.a
PROGRAMS += $(BIN)/subhuntd
TESTED_ARCHIVES += $(SUBHUNTD)

$(SUBHUNTD): $(call objects,$(filter-out %/main.c,$(call sources,apps/subhuntd)))
	$(archive)
$(BIN)/subhuntd: LIBS = -Wl,-z,now -lm
$(BIN)/subhuntd: $(call objects,apps/subhuntd/main.c) $(SUBHUNTD) $(CORE)
	$(link)
