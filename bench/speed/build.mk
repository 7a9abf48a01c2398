SPEED := $(BUILD)/tools/hunch-speed
TOOLS += $(SPEED)

$(SPEED): LIBS = $(CORE_LIBS) -levent_core -fopenmp
$(SPEED): $(call objects,$(call sources,bench/speed)) $(BENCH) $(CORE)
	$(link)

.PHONY: bench
bench: ## Measure the speed targets; ONLY=section picks one, BASELINE=dir and MMSTRAT=path add rivals
	$(call need,build run peers $(if $(filter 1,$(MPI)),mpi))
	@+$(SUBMAKE) all tools
	@$(SPEED) --seed 1 --out $(BUILD)/bench $(if $(ONLY),--only '$(ONLY)') \
	    $(if $(MMSTRAT),--mmstrat '$(MMSTRAT)') $(if $(ROUNDS),--rounds '$(ROUNDS)') \
	    $(if $(BASELINE),--baseline '$(BASELINE)') $(if $(CONNECTIONS),--connections '$(CONNECTIONS)')
