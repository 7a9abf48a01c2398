.PHONY: test-guides
test-guides: ## Run the commands that the guides show; ONLY=word picks some guides
	$(call need,build run test)
	@+$(SUBMAKE) all
	@HUNCH_BUILD='$(abspath $(BUILD))' $(PYTHON) -B -m unittest discover -s tests/guides \
	    -p '*_test.py' $(if $(ONLY),-k '$(ONLY)')
