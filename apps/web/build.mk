# The games in a browser: the core as WebAssembly, in one page with the scripts that draw it.
WASM_CC ?= clang
WEB := build/web
WASM_FLAGS := --target=wasm32-wasi -O2 -msimd128
# Of the system's headers only those are read that wasi-libc lacks, and they only declare things.
WASM_COMPILE = $(WASM_CC) $(WASM_FLAGS) $(filter-out -fopenmp,$(LANGUAGE)) $(WARNINGS) \
    -isystem apps/web/wasi -idirafter /usr/include \
    -idirafter /usr/include/$(shell $(WASM_CC) -print-multiarch)
WASM_EXPORTS := engine_open engine_input engine_start engine_play engine_review engine_hand

# The linker takes what it needs from these. Hints start no threads, so it needs none that do.
WASM_SOURCES = $(shell grep -LF '<omp.h>' $(call sources,core/base core/bulls core/subhunt core/wire)) \
    $(addprefix core/,cli/option.c cli/rules_options.c cli/seed.c report/table.c) \
    $(addprefix apps/bulls/,guesser.c hints.c messages.c play_options.c response.c review.c session.c) \
    $(addprefix apps/subhunt/,client_game.c connection.c local.c narration.c typed_move.c) \
    $(call sources,apps/web)

.PHONY: web
web: ## Build both games for a browser, into the one file build/web/hunch.html
	$(call need,wasm)
	@+$(SUBMAKE) $(WEB)/hunch.html

$(WEB)/obj/%.o: %.c apps/web/build.mk
	@mkdir -p $(@D)
	$(call say,WASM)$(WASM_COMPILE) -MD -MP -c -o $@ $<

# The stack comes first, so that an overflow is a trap and overwrites nothing.
$(WEB)/engine.wasm: $(patsubst %.c,$(WEB)/obj/%.o,$(WASM_SOURCES))
	$(call say,LINK)$(WASM_CC) $(WASM_FLAGS) -mexec-model=reactor -s -o $@ $^ \
	    -Wl,--stack-first,-z,stack-size=8388608 $(WASM_EXPORTS:%=-Wl,--export=%)

$(WEB)/engine.base64: $(WEB)/engine.wasm
	@base64 $< >$@

# Each line "@include FILE" of the page gives way to that file.
$(WEB)/hunch.html: apps/web/page/hunch.html $(WEB)/engine.base64 \
    $(wildcard apps/web/page/* core/report/web/*)
	$(call say,PAGE)awk '$$1 != "@include" { print; next } \
	    { while ((status = getline line <$$2) > 0) print line } \
	    status < 0 { print "cannot read " $$2 >"/dev/stderr"; exit 1 }' $< >$@

-include $(shell find $(WEB)/obj -name '*.d' 2>/dev/null)
