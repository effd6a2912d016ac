# The program, the library, and the generated code that they need.

WIDE_SOURCES := $(wildcard src/physics/solver/soft_step/simd/*.c src/physics/soft_bodies/simd/*.c)
PHYSICS_SOURCES := $(filter-out $(WIDE_SOURCES),$(call find,src/physics,*.c))
SOURCES := $(filter-out src/physics/%,$(call find,src,*.c) $(call find,src,*.cpp))

# A folder named posix, windows or web holds code for that system alone. The browser also takes each
# file of a posix folder that has no namesake in the web folder beside it.
only_for = $(foreach file,$(SOURCES),$(if $(findstring /$(1)/,$(file)),$(file)))
SYSTEM_SOURCES := $(call only_for,$(SYSTEM))
ifeq ($(SYSTEM),web)
  SYSTEM_SOURCES := $(filter-out src/web/%,$(SYSTEM_SOURCES)) # web.mk links these, for the page
  SYSTEM_SOURCES += $(filter-out $(subst /web/,/posix/,$(SYSTEM_SOURCES)),$(call only_for,posix))
endif
PROGRAM_SOURCES := $(SYSTEM_SOURCES) \
  $(filter-out $(foreach system,posix windows web,$(call only_for,$(system))),$(SOURCES))

wide_objects = $(WIDE_SOURCES:%.c=$(BUILD)/%.$(1).o)
PHYSICS_OBJECTS := $(foreach variant,$(VARIANTS),$(call wide_objects,$(variant))) \
  $(call objects,$(PHYSICS_SOURCES))
GENERATED_OBJECTS := $(addprefix $(BUILD)/,glad/src/gl.o embedded.o imgui/imgui_impl_glfw.o \
  imgui/imgui_impl_opengl3.o)
PROGRAM_OBJECTS := $(call objects,$(PROGRAM_SOURCES)) $(GENERATED_OBJECTS)
PUBLIC_HEADERS := $(patsubst src/physics/%,$(BUILD)/include/%,$(wildcard src/physics/topple*.h))
GLAD_HEADER := $(BUILD)/glad/include/glad/gl.h

$(BUILD)/topple$(EXE): $(PROGRAM_OBJECTS) $(PHYSICS_OBJECTS) $(START_OBJECTS) $(PROGRAM_INPUTS) \
  $(BUILD)/program.list $(BUILD)/physics.list $(call complete,$(PROGRAM_LIBS))
	$(SAY) LINK $@
	$(Q)$(LINKER) $(ALL_LDFLAGS) $(PROGRAM_LDFLAGS) $(filter %.o %.def,$^) $(PROGRAM_LIBS) -o $@

# On Linux the library is one object in which only tp_ names are global, so that the engine's inner
# names cannot clash with a user's. That takes the tools for ELF objects.
$(BUILD)/libtopple.a: $(PHYSICS_OBJECTS) $(BUILD)/physics.list | $(PUBLIC_HEADERS)
	$(SAY) AR $@
ifeq ($(findstring linux,$(MACHINE)),)
	$(Q)$(RM) $@ && $(AR) qcs $@ $(PHYSICS_OBJECTS)
else
	$(Q)$(CC) -r -nostdlib $(PHYSICS_OBJECTS) -o $(BUILD)/libtopple.o
	$(Q)$(OBJCOPY) --wildcard --keep-global-symbol='tp_*' $(BUILD)/libtopple.o
	$(Q)$(RM) $@ && $(AR) rcs $@ $(BUILD)/libtopple.o
endif

$(BUILD)/include/%.h: src/physics/%.h
	@mkdir -p $(@D)
	$(Q)cp $< $@

# A plugin: `make build/docs/exercises/NAME.so`.
$(BUILD)/%$(PLUGIN_ENDING): %.c $(PUBLIC_HEADERS) $(PLUGIN_NEEDS) $(BUILD)/flags.list
	@mkdir -p $(@D)
	$(SAY) CC $@
	$(Q)$(CC) $(ALL_CFLAGS) -I$(BUILD)/include -MMD -MP -MF $@.d -shared -fPIC $< \
	  $(PLUGIN_FLAGS) -lm -o $@

# ---- Objects ------------------------------------------------------------------------------------

define compile_c
@mkdir -p $(@D)
$(SAY) CC "$(patsubst $(BUILD)/%,%,$@)"
$(Q)$(CC) $(ALL_CFLAGS) $(1) -MMD -MP -c $< -o $@
endef

define compile_cpp
@mkdir -p $(@D)
$(SAY) CXX "$(patsubst $(BUILD)/%,%,$@)"
$(Q)$(CXX) $(ALL_CXXFLAGS) $(1) -MMD -MP -c $< -o $@
endef

$(BUILD)/%.o: %.c $(BUILD)/flags.list
	$(compile_c)

$(BUILD)/%.o: %.cpp $(BUILD)/flags.list
	$(compile_cpp)

define variant_rule
$(call wide_objects,$(1)): $(BUILD)/%.$(1).o: %.c $(BUILD)/flags.list
	$$(call compile_c,$(call variant_flags,$(1)))
endef
$(foreach variant,$(VARIANTS),$(eval $(call variant_rule,$(variant))))

# Position-independent, so that the library can go into a shared object.
$(PHYSICS_OBJECTS): private PART_FLAGS := \
  $(if $(findstring linux,$(MACHINE)),-fPIC -fno-semantic-interposition)
$(PHYSICS_OBJECTS): | $(BUILD)/library.found
$(PROGRAM_OBJECTS): | $(BUILD)/program.found $(GLAD_HEADER)

# Names the packages of a group that are missing. It installs nothing.
$(BUILD)/%.found: .make/packages $(HEADER_FOLDERS:=/complete) $(TOOLS:=/complete)
	@.make/packages check $(if $(CROSS),cross $(CROSS),$(sort library $*))
	@mkdir -p $(@D) && touch $@
ifeq ($(filter-out all install,$(MAKECMDGOALS)),)
$(BUILD)/library.found: | $(BUILD)/program.found # one list, not two
endif

$(BUILD)/flags.list: FORCE
	$(call remember,$(CC) $(CXX) $(ALL_CFLAGS) $(CXXFLAGS) $(LDFLAGS))
$(BUILD)/physics.list: FORCE
	$(call remember,$(PHYSICS_OBJECTS))
$(BUILD)/program.list: FORCE
	$(call remember,$(PROGRAM_OBJECTS) $(ALL_LDFLAGS) $(PROGRAM_LDFLAGS) $(PROGRAM_LIBS))

# ---- Generated code -----------------------------------------------------------------------------

$(GLAD_HEADER): | $(BUILD)/program.found
	$(SAY) GLAD $@
	$(Q)glad --quiet --reproducible --api gl:core=3.3 --extensions '' --out-path $(BUILD)/glad c
$(BUILD)/glad/src/gl.c: $(GLAD_HEADER) ;
$(BUILD)/glad/src/gl.o: $(BUILD)/glad/src/gl.c $(BUILD)/flags.list
	$(call compile_c,-w -O1)

FONT ?= $(shell .make/packages font)
EMBEDDED := $(call find,scenes shaders,*)
$(BUILD)/embedded.list: FORCE
	$(call remember,$(EMBEDDED))
$(BUILD)/embedded.c: .make/embed $(EMBEDDED) $(BUILD)/embedded.list | $(BUILD)/program.found
	$(SAY) EMBED $@
	$(Q).make/embed '$(FONT)' $(EMBEDDED) > $@
$(BUILD)/embedded.o: $(BUILD)/embedded.c $(BUILD)/flags.list
	$(compile_c)

$(BUILD)/imgui/backends.found: .make/imgui-backends | $(BUILD)/program.found
	$(Q).make/imgui-backends $(@D) $(IMGUI_BACKENDS)
	@touch $@
$(BUILD)/imgui/%.cpp: $(BUILD)/imgui/backends.found ;
# ImGui 1.86 fills a union through an array that is shorter than the union's other member.
$(BUILD)/imgui/%.o: $(BUILD)/imgui/%.cpp $(BUILD)/flags.list
	$(call compile_cpp,-w -fno-sanitize=bounds)

-include $(call find,$(addprefix $(BUILD)/,src tests docs),*.d) $(wildcard $(BUILD)/embedded.d)
