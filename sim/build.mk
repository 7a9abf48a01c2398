SIM := $(BUILD)/lib/libsim.a
PROGRAMS += $(BIN)/hunch-sim
TESTED_ARCHIVES += $(SIM)

$(SIM): $(call objects,$(filter-out sim/main.c sim/examples/% %_mpi.c,$(call sources,sim))) \
    $(call embedded,sim)
	$(archive)
$(BIN)/hunch-sim: LIBS = $(CORE_LIBS) -fopenmp
$(BIN)/hunch-sim: $(call objects,sim/main.c) $(SIM) $(CORE)
	$(link)
