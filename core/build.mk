CORE := $(BUILD)/lib/libhunch.a

$(CORE): $(call objects,$(call sources,core))
	$(archive)
