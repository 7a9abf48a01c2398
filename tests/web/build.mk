.PHONY: test-web
test-web: ## Test the web pages in headless Chromium; ONLY=word picks some
	$(call need,build run web)
	@+$(SUBMAKE) all web
	@HUNCH_BUILD='$(abspath $(BUILD))' $(PYTHON) -B -m unittest discover -s tests/web \
	    -p '*_test.py' $(if $(ONLY),-k '$(ONLY)')
