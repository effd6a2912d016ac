# Builds for other platforms. Each installs its tools, and then runs make again with CROSS set,
# which brings in the settings of .make/ports/$(CROSS).mk.

.PHONY: windows web arm libraries

windows: ## cross-build build/topple-windows.zip
	@.make/packages install cross windows
	@$(MAKE) CROSS=windows BUILD=$(BUILD)/windows $(BUILD)/windows/topple.zip
	$(Q)cp $(BUILD)/windows/topple.zip $(BUILD)/topple-windows.zip

# The objects go to $(BUILD)/wasm, so that $(BUILD)/web holds only what is published.
WEB_FILES := $(addprefix $(BUILD)/wasm/,topple.js licenses.txt)

web: ## build the sandbox for the browser into build/web
	@.make/packages install cross web
	@$(MAKE) CROSS=web BUILD=$(BUILD)/wasm $(WEB_FILES)
	@mkdir -p $(BUILD)/web
	$(Q)cp $(WEB_FILES) $(BUILD)/wasm/topple.wasm $(BUILD)/web

arm: ## cross-build build/arm/topple for 64-bit ARM Linux
	@.make/packages install cross arm
	@$(MAKE) CROSS=arm BUILD=$(BUILD)/arm all

# `make libraries CROSS=NAME` only fills the cache.
libraries: $(call complete,$(PROGRAM_LIBS) $(TEST_LIBS)) $(HEADER_FOLDERS:=/complete)
	@:
