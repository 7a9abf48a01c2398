# The example bots need only the C library, so they show what a bot's author would build.
EXAMPLES := $(patsubst sim/examples/%.c,$(BUILD)/examples/%,$(wildcard sim/examples/*.c))
TOOLS += $(EXAMPLES)

$(EXAMPLES): $(BUILD)/examples/%: $(BUILD)/obj/sim/examples/%.o
	$(link)
