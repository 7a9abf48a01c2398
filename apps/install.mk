# Installing, and the source tarball.

PREFIX ?= /usr/local
TARBALL := build/hunch-$(VERSION).tar.gz
SHIPPED := Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy .gitignore apps bench core docs \
    results sim tests

# The paths reach the script through its environment, so that they may hold spaces and quotes.
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)

.PHONY: install uninstall dist

install: all ## Install the programs, man pages and bash completion under DESTDIR and PREFIX
	@sh apps/install.sh install $(PROGRAMS) $(LIBEXEC)

uninstall: ## Remove what `make install` put there
	@sh apps/install.sh uninstall $(sort $(PROGRAMS) $(BIN)/hunch-sim-mpi) $(LIBEXEC)

dist: ## Make a source tarball in build/
	@mkdir -p build
	@tar --create --gzip --file $(TARBALL) --transform 's,^,hunch-$(VERSION)/,S' --sort name \
	    --owner 0 --group 0 --numeric-owner --exclude __pycache__ $(SHIPPED)
	@echo $(TARBALL)
