BENCH := $(BUILD)/lib/libbench.a
MODELS := $(addprefix $(BUILD)/libexec/hunch/hunch-,floor prefork threads epoll)
MODEL_PARTS := $(BUILD)/lib/libmodel.a
PROGRAMS += $(BIN)/hunch-bench
LIBEXEC += $(MODELS)
TESTED_ARCHIVES += $(BENCH) $(MODEL_PARTS)

$(BENCH): $(call objects,$(call sources,bench/load bench/servers bench/compare bench/check))
	$(archive)
$(BIN)/hunch-bench: LIBS = $(CORE_LIBS) -levent_core
$(BIN)/hunch-bench: $(call objects,bench/main.c) $(BENCH) $(CORE) | $(MODELS)
	$(link)

# The models are linked the way that subhuntd is. Static and position-independent is the cheapest to
# fork: the program then lies beside the other mappings, and needs fewer page tables.
$(MODEL_PARTS): $(call objects,bench/models/model.c bench/models/conversation.c)
	$(archive)
$(MODELS): LIBS = $(call subhuntd_if_it_links,$(SUBHUNTD_STATIC)) -Wl,-z,now -pthread -lm
$(MODELS): $(BUILD)/libexec/hunch/hunch-%: $(BUILD)/obj/bench/models/%.o $(MODEL_PARTS) $(CORE)
	$(link)
	$(recache)
