MPI_TESTS := $(BUILD)/tests/mpi

$(MPI_TESTS): LIBS = $(TEST_LIBS)
$(MPI_TESTS): $(call objects,$(call sources,tests/mpi)) $(SUPPORT) $(CORE)
	$(link)

.PHONY: test-mpi
test-mpi: ## Test hunch-sim-mpi with several ranks on this machine
	$(call need,build run test mpi)
	@+$(SUBMAKE) all $(MPI_TESTS) MPI=1
	@sh tests/run.sh $(VARIANT) $(BUILD) '$(ONLY)' $(MPI_TESTS)
