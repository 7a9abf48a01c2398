# hunch-sim-mpi is hunch-sim with another cluster. Only `make MPI=1` builds it.

MPICC ?= mpicc
MPI_SOURCE := sim/jobs/cluster_mpi.c

# The wrappers of different MPIs share no option that shows their flags. So the wrapper itself finds
# mpi.h and links, with our compiler behind it.
MPI_HEADER = $(firstword $(filter %/mpi.h,$(shell $(MPICC) -M -include mpi.h -x c /dev/null)))
MPI_CFLAGS = $(addprefix -isystem ,$(filter-out /usr/include/,$(dir $(MPI_HEADER))))
MPI_LINKER := OMPI_CC='$(CC)' MPICH_CC='$(CC)' $(MPICC)

$(call objects,$(MPI_SOURCE)) build/tidy/$(MPI_SOURCE:.c=.ok): EXTRA_CFLAGS = $(MPI_CFLAGS)

$(BIN)/hunch-sim-mpi: private override CC := $(MPI_LINKER)
$(BIN)/hunch-sim-mpi: LIBS = $(CORE_LIBS) -fopenmp
$(BIN)/hunch-sim-mpi: $(call objects,sim/main.c $(MPI_SOURCE)) $(SIM) $(CORE)
	$(link)

ifeq ($(MPI),1)
PROGRAMS += $(BIN)/hunch-sim-mpi
endif
