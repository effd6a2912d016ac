# Builds for other platforms. Each installs its tools, and then runs make again with CROSS set,
# which brings in the settings of .make/ports/$(CROSS).mk.

.PHONY: windows arm setup-ports cache toolchain

windows: ## cross-build build/topple-windows.zip
	@.make/packages install cross windows
	@$(MAKE) CROSS=windows BUILD=$(BUILD)/windows $(BUILD)/windows/topple.zip
	$(Q)cp $(BUILD)/windows/topple.zip $(BUILD)/topple-windows.zip

arm: ## cross-build build/arm/topple for 64-bit ARM Linux
	@.make/packages install cross arm
	@$(MAKE) CROSS=arm BUILD=$(BUILD)/arm all

setup-ports: ## install every package that building and testing for other platforms need
	@.make/packages install cross windows windows-test arm arm-test web course page-test

# With CROSS=NAME, these only fill the cache. The toolchain needs none of the system's packages.
toolchain: $(RUNTIME)
	@:
cache: toolchain $(call complete,$(PROGRAM_LIBS) $(TEST_LIBS)) $(HEADER_FOLDERS:=/complete)
	@:

# This script starts the program of any build, under its emulator if it needs one.
$(BUILD)/run-topple: $(BUILD)/topple$(EXE) FORCE | $(RUNNER_NEEDS)
	$(Q)printf '#!/bin/sh\nexec %s "$$(dirname "$$0")/%s" "$$@"\n' '$(RUNNER)' $(<F) > $@.new
	$(Q)chmod +x $@.new && mv $@.new $@

.PHONY: same-everywhere store-hashes

PLATFORMS ?= web windows arm
cross_build = $(BUILD)/$(CROSS_FOLDER_$(1))
make_runner = $(MAKE) CROSS=$(1) BUILD=$(call cross_build,$(1)) $(call cross_build,$(1))/run-topple

same-everywhere: ## compare each bundled scene's hash on every platform (PLATFORMS, ARGS=--help)
	@.make/packages install library program cross $(PLATFORMS) $(PLATFORMS:=-test)
	@$(MAKE) $(BUILD)/topple
	+@$(foreach name,$(PLATFORMS),$(call make_runner,$(name)) &&) true
	@python3 -Bu tests/ports/same_everywhere.py $(BUILD)/topple $(ARGS) \
	  $(foreach name,$(PLATFORMS),--platform $(name) $(call cross_build,$(name))/run-topple)

store-hashes: $(BUILD)/run-topple ## rewrite tests/ports/hashes.txt after a change to the results
	$(Q)tests/ports/print-hashes $< > $(BUILD)/hashes.txt
	$(Q)cp $(BUILD)/hashes.txt tests/ports/hashes.txt
