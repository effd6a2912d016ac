# Measurements: speed beside other engines, and accuracy beside formulas.

.PHONY: bench bench-web accuracy

ACCURACY_TESTS := $(addprefix $(BUILD)/tests/accuracy/test_, \
  textbook statics spinning turntables passive rest structures mechanisms machines large_islands \
  trees hard_contacts hard_joints hard_bodies long_compounds varied forces roles characters \
  soft_materials soft_contacts soft_machines)

accuracy: ## print formula, expected value, measured value and error for each experiment
	@.make/packages install library program test
	@$(MAKE) $(ACCURACY_TESTS) >&2
	@.make/accuracy $(ACCURACY_TESTS)

bench: ## time Topple and Bullet side by side (ARGS=--help lists the options)
	@.make/packages install library program bench
	@$(MAKE) $(BUILD)/topple $(BUILD)/bench/bullet
	@python3 -Bu tests/bench/bench.py --build $(BUILD) --peer bullet=$(BUILD)/bench/bullet $(ARGS)

bench-web: ## time WebAssembly under Node.js beside the native build at 4 lanes (ARGS as for bench)
	@.make/packages install library program bench cross web
	@$(MAKE) $(BUILD)/topple
	+@$(call make_runner,web)
	@python3 -Bu tests/bench/bench.py --build $(BUILD) --lanes 4 \
	  --topple web=$(call cross_build,web)/run-topple $(ARGS)

$(BUILD)/bench/bullet: tests/bench/bullet.cpp tests/bench/driver.h
	@mkdir -p $(@D)
	$(SAY) CXX $@
	$(Q)$(CXX) -O2 $< $(call headers,bullet) $(call libraries,bullet) -o $@
