MPI_TESTS := $(BUILD)/tests/mpi

$(MPI_TESTS): LIBS = $(TEST_LIBS)
$(MPI_TESTS): $(call objects,$(call sources,tests/mpi)) $(SUPPORT) $(CORE)
	$(link)

# hunch-sim-mpi as it runs on an MPI that buffers nothing.
UNBUFFERED := $(BUILD)/tests/fakes/unbuffered_sim

$(BUILD)/obj/tests/mpi/unbuffered.o: $(MPI_SOURCE) $(call objects,$(MPI_SOURCE))
	@mkdir -p $(@D)
	$(call say,CC  )$(COMPILE) $(MPI_CFLAGS) -DMPI_Send=MPI_Ssend -DMPI_Isend=MPI_Issend -c -o $@ $<
$(UNBUFFERED): private override CC := $(MPI_LINKER)
$(UNBUFFERED): LIBS = $(CORE_LIBS) -fopenmp
$(UNBUFFERED): $(call objects,sim/main.c tests/mpi/unbuffered.c) $(SIM) $(CORE)
	$(link)

.PHONY: test-mpi
test-mpi: ## Test hunch-sim-mpi with several ranks on this machine
	$(call need,build run test mpi)
	@+$(SUBMAKE) all $(MPI_TESTS) $(UNBUFFERED) MPI=1
	@sh tests/run.sh $(VARIANT) $(BUILD) '$(ONLY)' $(MPI_TESTS)
