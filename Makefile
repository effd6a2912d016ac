# Topple. `make run` sets everything up and opens the sandbox; `make help` lists the rest.
# Sources are found by name, so a new file needs no edit here. See docs/building.md.

.PHONY: all run setup pictures clean help FORCE
all: ## build build/topple and build/libtopple.a

include .make/settings.mk
include .make/build.mk
include .make/test.mk
include .make/lint.mk
include .make/bench.mk
include .make/install.mk
include .make/ports.mk
include .make/web.mk

all: $(BUILD)/topple$(EXE) $(BUILD)/libtopple.a $(PUBLIC_HEADERS)

run: ## install what is missing, build, and open the default scene (or SCENE=name)
	@.make/packages install library program
	@$(MAKE) all
	@.make/open $(BUILD) $(SCENE)

setup: ## install every package that building, testing and linting need
	@.make/packages install library program test lint

pictures: all ## make the pictures that README.md and docs/ ask for (ONLY=text picks by name)
	@.make/pictures $(BUILD)/topple '$(ONLY)' $(wildcard README.md) $(call find,docs,*.md)

clean: ## remove everything that was built
	$(RM) -r $(BUILD)

help: ## print this list
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile .make/*.mk | expand -t 12
