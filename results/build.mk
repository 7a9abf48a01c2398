.PHONY: results
results: ## Measure everything again, and rewrite results/; ONLY='step ...' picks steps
	$(call need,build run test peers mpi results)
	@+$(SUBMAKE) all tools MPI=1
	@MMSTRAT='$(MMSTRAT)' BASELINE='$(BASELINE)' sh results/measure.sh $(BUILD) $(ONLY)
	@$(PYTHON) results/publish.py $(BUILD)/results
