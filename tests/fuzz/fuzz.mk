# Each NAME_fuzz.c is a libFuzzer program. It starts from seeds/NAME.txt and from what earlier runs
# left in build/fuzz/corpus/NAME, and saves an input that fails as build/fuzz/NAME-crash-*.

FUZZ_SECONDS ?= 180
FUZZ_ALL := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ ?= $(FUZZ_ALL)
FLAGS_fuzz := $(FLAGS_sanitize) -fsanitize=fuzzer-no-link

FUZZERS := $(FUZZ_ALL:%=$(BUILD)/fuzzers/%)
$(FUZZERS): LIBS = -fsanitize=fuzzer $(CORE_LIBS) -fopenmp
$(FUZZERS): $(BUILD)/fuzzers/%: $(call objects,tests/fuzz/%_fuzz.c tests/fuzz/fuzz.c) \
    $(BUILD)/lib/libbulls.a $(SIM) $(CORE)
	$(link)

.PHONY: fuzz

fuzz: ## Fuzz each parser for FUZZ_SECONDS (180); FUZZ='requests tree' picks some
	$(foreach name,$(filter-out $(FUZZ_ALL),$(FUZZ)),$(error FUZZ=$(name): choose from $(FUZZ_ALL)))
	$(call need,build fuzz)
	@+$(SUBMAKE) VARIANT=fuzz CC=clang $(FUZZ:%=build/fuzz/fuzzers/%)
	@for name in $(FUZZ); do \
	    corpus=build/fuzz/corpus/$$name log=build/fuzz/$$name.log; \
	    echo "  FUZZ $$name, for $(FUZZ_SECONDS) s"; \
	    mkdir -p $$corpus && cp tests/fuzz/seeds/$$name.txt $$corpus && \
	    build/fuzz/fuzzers/$$name $$corpus -max_total_time=$(FUZZ_SECONDS) -max_len=4096 \
	        -timeout=10 -dict=tests/fuzz/words.dict -artifact_prefix=build/fuzz/$$name- 2>$$log || \
	        { tail -n 60 $$log; exit 1; }; \
	    echo "       $$(tail -n 1 $$log), with no finding"; \
	done
