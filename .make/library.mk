# The shared library, and libtopple-scene. Both need the ELF tools of Linux. They are built apart
# from libtopple.a, so that `-Lbuild -ltopple` gives a program that runs from anywhere.

# This is the last part of a shared library's name. It changes only if old programs would break.
ABI := 0
SHARED_LIBRARIES := $(BUILD)/lib/libtopple.so.$(ABI) $(BUILD)/lib/libtopple-scene.so.$(ABI)
LIBRARIES := $(BUILD)/libtopple.a $(BUILD)/lib/libtopple-scene.a $(SHARED_LIBRARIES)

.PHONY: libraries
libraries: $(LIBRARIES) ## build the shared library and libtopple-scene into build/lib

SCENE_OBJECTS := $(filter $(BUILD)/src/scene/% $(BUILD)/src/base/%,$(PROGRAM_OBJECTS)) \
  $(BUILD)/.make/nothing_embedded.o
SCENE_LIBS = $(call libraries,yaml-0.1 assimp stb) -lm -pthread
$(SCENE_OBJECTS): private PART_FLAGS += \
  $(if $(findstring linux,$(MACHINE)),-fPIC -fno-semantic-interposition)

# As in libtopple.a, only the tp_ names are global. The first archive lets the linker take just the
# objects that library.c needs.
$(BUILD)/lib/libtopple-scene.a: $(SCENE_OBJECTS) $(BUILD)/program.list | $(PUBLIC_HEADERS)
	@mkdir -p $(@D)
	$(SAY) AR $@
	$(Q)$(RM) $@ && $(AR) qcs $@ $(SCENE_OBJECTS)
	$(Q)$(CC) -r -nostdlib -u tp_load_scene $@ -o $(@:.a=.o)
	$(Q)$(OBJCOPY) --wildcard --keep-global-symbol='tp_*' $(@:.a=.o)
	$(Q)$(RM) $@ && $(AR) rcs $@ $(@:.a=.o)

define link_shared
@mkdir -p $(@D)
$(SAY) LINK $@
$(Q)$(CC) -shared $(SANITIZER) $(LDFLAGS) -Wl,-soname,$(@F) -Wl,--whole-archive $< \
  -Wl,--no-whole-archive -Wl,--as-needed $(if $(SANITIZER),,-z defs) $(1) -o $@
endef

$(BUILD)/lib/libtopple.so.$(ABI): $(BUILD)/libtopple.a
	$(call link_shared,$(PHYSICS_LIBS))

# It finds libtopple in its own folder.
BESIDE_ITSELF := -Wl,-rpath,'$$ORIGIN'
$(BUILD)/lib/libtopple-scene.so.$(ABI): $(BUILD)/lib/libtopple-scene.a $(BUILD)/lib/libtopple.so.$(ABI)
	$(call link_shared,$(word 2,$^) $(BESIDE_ITSELF) $(SCENE_LIBS))
