# Measurements: speed beside other engines, and accuracy beside formulas.

.PHONY: bench accuracy

ACCURACY_TESTS := $(addprefix $(BUILD)/tests/accuracy/test_, \
  textbook hard_contacts hard_joints hard_bodies varied)

accuracy: ## print formula, expected value, measured value and error for each experiment
	@.make/packages install library program test
	@$(MAKE) $(ACCURACY_TESTS) >&2
	@.make/accuracy $(ACCURACY_TESTS)

bench: ## time Topple and Bullet side by side (ARGS=--help lists the options)
	@.make/packages install library program bench
	@$(MAKE) $(BUILD)/topple $(BUILD)/bench/bullet
	@python3 -Bu tests/bench/bench.py --build $(BUILD) --peer bullet=$(BUILD)/bench/bullet $(ARGS)

$(BUILD)/bench/bullet: tests/bench/bullet.cpp tests/bench/driver.h
	@mkdir -p $(@D)
	$(SAY) CXX $@
	$(Q)$(CXX) -O2 $< $(call headers,bullet) $(call libraries,bullet) -o $@
