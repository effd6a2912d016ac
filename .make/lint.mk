# Lint: layout, warnings as errors, clang-tidy, and the scripts' own linters.

# FILES='src/sim docs/hello.c' narrows a run to those files and folders.
FILES ?= src tests docs .make .ci
LINTED := $(call find,$(FILES),*)
FORMATTED := $(filter %.c %.h %.cpp,$(LINTED))
PYTHON_SCRIPTS := $(filter %.py,$(LINTED))
SHELL_SCRIPTS = $(shell grep -lE '^#!/(usr/)?bin/(env )?(ba)?sh' $(LINTED) /dev/null)
# The driver for Bullet is left to `make bench`, the one target that needs Bullet's headers.
# Code for another system is left to the warnings of its own compiler.
NOT_TIDIED := tests/bench/% $(filter-out $(PROGRAM_SOURCES),$(SOURCES))
TIDIED := $(patsubst %,$(BUILD)/lint/%.ok,$(filter-out $(NOT_TIDIED),$(filter %.c %.cpp,$(LINTED))))

.PHONY: lint lint-format lint-code lint-scripts format

lint: ## check layout, warnings, clang-tidy and scripts (FILES='a b' picks files or folders)
	@.make/packages install library program test lint
	@$(MAKE) --keep-going --output-sync lint-format lint-scripts lint-code
	@echo "Lint found nothing."

format: ## lay the code out with clang-format (FILES as for lint)
	$(Q)clang-format -i $(FORMATTED)

lint-format:
	$(Q)$(if $(FORMATTED),clang-format --dry-run --Werror $(FORMATTED))

lint-scripts:
	$(Q)$(if $(SHELL_SCRIPTS),shellcheck $(SHELL_SCRIPTS))
	$(Q)$(if $(PYTHON_SCRIPTS),flake8 --max-line-length 100 $(PYTHON_SCRIPTS))
	$(Q)$(if $(PYTHON_SCRIPTS),mypy --strict --no-error-summary --cache-dir $(BUILD)/lint/mypy \
	  $(PYTHON_SCRIPTS))

lint-code: $(TIDIED)
	@:

$(TIDIED): .clang-tidy $(BUILD)/flags.list | $(GLAD_HEADER) $(PUBLIC_HEADERS)
$(BUILD)/lint/tests/%: private PART_FLAGS = $(TEST_FLAGS) -I$(BUILD)/include
$(BUILD)/lint/docs/%: private PART_FLAGS = -I$(BUILD)/include
$(BUILD)/lint/src/physics/solver/soft_step/simd/%: private PART_FLAGS = $(call variant_flags,lanes4)
$(BUILD)/lint/src/physics/soft_bodies/simd/%: private PART_FLAGS = $(call variant_flags,lanes4)

# Paths explored in each function. The default, 225,000, is most of lint's time.
ANALYSIS_BUDGET ?= -Xclang -analyzer-config -Xclang max-nodes=40000

# cglm includes all of the processor's intrinsics, which take longer to check than most files do.
# Only the engine uses any itself.
plain_cglm = $(if $(filter src/physics/% %.cpp,$(1)),,-U__SSE__ -U__SSE2__)

define tidy
@mkdir -p $(@D)
$(SAY) LINT $<
$(Q)$(1) $(2) $(call plain_cglm,$<) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
$(Q)clang-tidy --quiet $< -- $(2) $(call plain_cglm,$<) -fno-caret-diagnostics $(ANALYSIS_BUDGET)
@touch $@
endef

$(BUILD)/lint/%.c.ok: %.c
	$(call tidy,$(CC),$(ALL_CFLAGS))

$(BUILD)/lint/%.cpp.ok: %.cpp
	$(call tidy,$(CXX),$(ALL_CXXFLAGS))

-include $(call find,$(BUILD)/lint,*.d)
