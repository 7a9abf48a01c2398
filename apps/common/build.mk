TESTED_ARCHIVES += $(BUILD)/lib/libterminal.a

$(BUILD)/lib/libterminal.a: $(call objects,$(call sources,apps/common))
	$(archive)
