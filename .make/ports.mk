# Builds for other platforms. Each installs its tools, and then runs make again with CROSS set,
# which brings in the settings of .make/ports/$(CROSS).mk.

.PHONY: windows arm libraries

windows: ## cross-build build/topple-windows.zip
	@.make/packages install cross windows
	@$(MAKE) CROSS=windows BUILD=$(BUILD)/windows $(BUILD)/windows/topple.zip
	$(Q)cp $(BUILD)/windows/topple.zip $(BUILD)/topple-windows.zip

arm: ## cross-build build/arm/topple for 64-bit ARM Linux
	@.make/packages install cross arm
	@$(MAKE) CROSS=arm BUILD=$(BUILD)/arm all

# `make libraries CROSS=NAME` only fills the cache.
libraries: $(call complete,$(PROGRAM_LIBS) $(TEST_LIBS)) $(HEADER_FOLDERS:=/complete)
	@:
