# Tests: each tests/**/test_*.c is a cmocka program, and each tests/**/test_*.sh a script.

TEST_SOURCES := $(call find,tests,test_*.c)
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
TEST_SCRIPTS := $(call find,tests,test_*.sh)
SUPPORT_OBJECTS := $(call objects,$(call find,tests/support,*.c))
SOAK := $(BUILD)/tests/accuracy/random/soak
LAB_OBJECTS := $(filter-out $(TEST_PROGRAMS:=.o) $(SOAK).o, \
  $(call objects,$(call find,tests/accuracy,*.c)))
DESK_OBJECTS := $(filter-out $(TEST_PROGRAMS:=.o),$(call objects,$(call find,tests/window,*.c)))
PLUGINS := $(patsubst %.c,$(BUILD)/%$(PLUGIN_ENDING),\
  $(filter-out %jacobian.c %cloth.c,$(call find,docs/exercises tests/plugins,*.c)))

# Tests run in the top folder, and find what was built under BUILD_DIR.
TEST_FLAGS := -Itests -DBUILD_DIR='"$(BUILD)"'

# ONLY='physics/shapes sim' narrows a run to the tests whose path has one of those texts. Scripts
# tend to take the longest, so they start first.
CHOSEN := $(foreach test,$(TEST_SCRIPTS) $(TEST_PROGRAMS), \
  $(if $(strip $(foreach text,$(or $(ONLY),/),$(findstring $(text),$(test)))),$(test)))

# The sanitizers are slow, so each leaves out what would show it little. ONLY= still reaches those.
# ThreadSanitizer takes the tests that set threads to work; ASan all but the longest repetitions.
THREADED := $(addprefix $(BUILD)/tests/,sim/% ui/% physics/broadphase/% physics/library/% \
  accuracy/test_%repeatable accuracy/random/% window/test_playing window/test_inside_a_step)
REPETITIVE := $(addprefix $(BUILD)/tests/accuracy/test_,varied large_islands structures) \
  tests/app/test_bundled_scenes.sh
ifeq ($(SANITIZE)$(ONLY),tsan)
  CHOSEN := $(filter $(THREADED),$(CHOSEN))
else ifeq ($(SANITIZE)$(ONLY),asan)
  CHOSEN := $(filter-out $(REPETITIVE),$(CHOSEN))
endif

# A cross build runs the tests that start no other program, and the scripts of tests/ports.
ifdef CROSS
  CHOSEN := $(filter tests/ports/% \
    $(addprefix $(BUILD)/tests/,os/% physics/% accuracy/% scene/% sim/%),$(CHOSEN))
endif
ifneq ($(CROSS),windows)
  CHOSEN := $(filter-out tests/ports/windows/%,$(CHOSEN))
endif

.PHONY: test test-asan test-tsan tests soak fuzz

test: ## install what is missing, then build and run the tests (ONLY=text picks by path)
	@.make/packages install $(if $(CROSS),cross $(CROSS) $(CROSS)-test,library program test)
	@$(MAKE) tests
	@BUILD='$(BUILD)' CC='$(CC)' SANITIZER='$(SANITIZER)' RUNNER='$(RUNNER)' EXE='$(EXE)' \
	  .make/run-tests $(CHOSEN)

test-asan: ## nearly all of them, under AddressSanitizer and UndefinedBehaviorSanitizer
	@$(MAKE) test SANITIZE=asan

test-tsan: ## those that use threads, under ThreadSanitizer
	@$(MAKE) test SANITIZE=tsan

SCRIPTS_NEED := $(BUILD)/run-topple $(if $(CROSS),,all $(PLUGINS)) \
  $(if $(filter tests/ports/windows/%,$(CHOSEN)),$(BUILD)/topple.zip)

tests: $(CHOSEN) $(if $(filter %.sh,$(CHOSEN))$(if $(ONLY)$(CROSS),,all),$(SCRIPTS_NEED)) \
  $(RUNNER_NEEDS)
	@:

# From an archive, a test takes only the objects that it uses.
$(BUILD)/physics.a: $(PHYSICS_OBJECTS) $(BUILD)/physics.list
$(BUILD)/program.a: $(filter-out %/app/main.o,$(PROGRAM_OBJECTS)) $(BUILD)/program.list
$(BUILD)/support.a: $(SUPPORT_OBJECTS) $(BUILD)/support.list
$(BUILD)/lab.a: $(LAB_OBJECTS)
$(BUILD)/physics.a $(BUILD)/program.a $(BUILD)/support.a $(BUILD)/lab.a:
	$(Q)$(RM) $@ && $(AR) qcs$(if $(findstring linux,$(MACHINE)),T) $@ $(filter %.o,$^)
$(BUILD)/support.list: FORCE
	$(call remember,$(SUPPORT_OBJECTS))

$(BUILD)/tests/%.o: private PART_FLAGS = $(TEST_FLAGS)
$(SUPPORT_OBJECTS) $(LAB_OBJECTS) $(DESK_OBJECTS) $(SOAK).o $(TEST_PROGRAMS:=.o): | \
  $(BUILD)/test.found $(GLAD_HEADER)

define link_test
$(SAY) LINK $@
$(Q)$(LINKER) $(ALL_LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(1) $(TEST_LIBS) $(LINK_FLAGS) \
  -o $@$(EXE)
endef

# The accuracy tests use the library as a user does. The engine's own also reach inside it.
LIBRARY_TESTS := $(filter $(BUILD)/tests/accuracy/%,$(TEST_PROGRAMS)) $(SOAK)
ENGINE_TESTS := $(filter $(BUILD)/tests/physics/%,$(TEST_PROGRAMS))
OS_TESTS := $(filter $(BUILD)/tests/os/%,$(TEST_PROGRAMS))
PROGRAM_TESTS := $(filter-out $(LIBRARY_TESTS) $(ENGINE_TESTS) $(OS_TESTS),$(TEST_PROGRAMS))

$(TEST_PROGRAMS) $(SOAK): $(START_OBJECTS) $(call complete,$(PHYSICS_LIBS) $(TEST_LIBS))
$(PROGRAM_TESTS): $(call complete,$(PROGRAM_LIBS))

$(OS_TESTS): %: %.o $(filter $(addprefix $(BUILD)/src/base/,os/% memory.o text.o),$(PROGRAM_OBJECTS))
	$(call link_test,-lm -pthread $(filter -ldl -lwinmm,$(PROGRAM_LIBS)))

$(LIBRARY_TESTS): %: %.o $(BUILD)/lab.a $(BUILD)/libtopple.a
	$(call link_test,$(PHYSICS_LIBS))

BASE_TESTS := $(filter $(BUILD)/tests/physics/base/%,$(ENGINE_TESTS))
$(BASE_TESTS): %: %.o $(BUILD)/physics.a
	$(call link_test,$(PHYSICS_LIBS))

$(filter-out $(BASE_TESTS),$(ENGINE_TESTS)): %: %.o $(BUILD)/support.a $(BUILD)/lab.a \
  $(BUILD)/physics.a
	$(call link_test,$(PHYSICS_LIBS) $(filter -ldl,$(PROGRAM_LIBS)))

$(PROGRAM_TESTS): %: %.o $(BUILD)/support.a $(BUILD)/program.a $(BUILD)/physics.a
	$(call link_test,$(PROGRAM_LIBS))

$(BUILD)/tests/accuracy/test_repeatable: private LINK_FLAGS = \
  $(foreach name,malloc calloc realloc aligned_alloc qsort,-Xlinker --wrap=$(name))

$(filter $(BUILD)/tests/window/%,$(TEST_PROGRAMS)): $(DESK_OBJECTS)

ifeq ($(SANITIZE),asan)
$(BUILD)/topple $(PROGRAM_TESTS): $(BUILD)/.make/keep_loaded.o
endif

# These run the program itself.
$(filter $(BUILD)/tests/app/% $(BUILD)/tests/window/%,$(TEST_PROGRAMS)): | $(BUILD)/topple

soak: ## play 12,000 random scenes (SANITIZE=asan; ARGS='explain SEED' cuts a failure down)
	@.make/packages install library program test
	@$(MAKE) $(SOAK)
	@$(SOAK) $(ARGS)

FUZZERS := $(patsubst %.c,%,$(wildcard tests/fuzz/fuzz_*.c))

fuzz: ## build the libFuzzer targets into build/fuzz/tests/fuzz
	@.make/packages install library program fuzz
	@$(MAKE) SANITIZE=fuzz $(FUZZERS:%=build/fuzz/%)

$(FUZZERS:%=$(BUILD)/%): %: %.o $(BUILD)/program.a $(BUILD)/physics.a
	$(SAY) LINK $@
	$(Q)$(CC) $(ALL_LDFLAGS) -fsanitize=fuzzer $^ $(PROGRAM_LIBS) -o $@
