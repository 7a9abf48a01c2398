.PHONY: distcheck
distcheck: dist ## Install from the tarball and from a clone, and use the result without the source
	$(call need,build run lint)
	@sh .ci/distcheck.sh $(TARBALL)
