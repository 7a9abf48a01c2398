# hunch-sim-mpi is hunch-sim with another cluster. Only `make MPI=1` builds it.

MPICC ?= mpicc
MPI_SOURCE := sim/jobs/cluster_mpi.c

$(call objects,$(MPI_SOURCE)) build/tidy/$(MPI_SOURCE:.c=.ok): \
    EXTRA_CFLAGS = $(addprefix -isystem ,$(shell $(MPICC) --showme:incdirs))

$(BIN)/hunch-sim-mpi: LIBS = $(shell $(MPICC) --showme:link) -ljansson -fopenmp -lm
$(BIN)/hunch-sim-mpi: $(call objects,sim/main.c $(MPI_SOURCE)) $(SIM) $(CORE)
	$(link)

ifeq ($(MPI),1)
PROGRAMS += $(BIN)/hunch-sim-mpi
endif
