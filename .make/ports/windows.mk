# CROSS=windows: 64-bit Windows, through mingw-w64. Its tests run under Wine.

SYSTEM := windows
EXE := .exe
MINGW := x86_64-w64-mingw32
override CC := $(MINGW)-gcc-posix
override CXX := $(MINGW)-g++-posix
override AR := $(MINGW)-ar

# The whole of windows.h has a type `byte`, which clashes with that of C++17.
ASSIMP_FLAGS := -DWIN32_LEAN_AND_MEAN

include .make/ports/libraries.mk

GLFW := $(call library,glfw,$(CC) -O1 -D_GLFW_WIN32 -DUNICODE -D_UNICODE,glfw3/src,context.c init.c \
  input.c monitor.c vulkan.c window.c win32_*.c wgl_context.c egl_context.c osmesa_context.c)
LIBRARY_HEADERS += -isystem $(THIRD_PARTY)/glfw3/include
PROGRAM_LIBS += $(GLFW)/library.a -lstdc++ -lgdi32 -limm32 -lwinmm

# GCC cannot align the stack to 32 bytes on Windows, yet it stores AVX vectors there as if it had.
COMPILE_FLAGS := -Wa,-muse-unaligned-vector-move
# The stack gets the size that it has on Linux, for every thread.
SYSTEM_LDFLAGS := -static -Wl,--stack,$(STACK_BYTES)
# A DLL may leave no name undefined, so a plugin is linked against the program's import library.
PLUGIN_ENDING := .dll
PROGRAM_LDFLAGS := -Wl,--out-implib,$(BUILD)/topple.lib
PLUGIN_NEEDS := $(BUILD)/topple.exe
PLUGIN_FLAGS := -static-libgcc $(BUILD)/topple.lib

# Wine keeps its drive C: in the cache. It is told not to offer to download .NET or a browser.
WINE_DRIVE := $(TOPPLE_CACHE)/wine-prefix
WINE_SETTINGS := env WINEPREFIX=$(WINE_DRIVE) WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= \
  LC_ALL=C.UTF-8
RUNNER := $(WINE_SETTINGS) wine
RUNNER_NEEDS := $(WINE_DRIVE)/complete
$(WINE_DRIVE)/complete:
	$(SAY) CACHE $(@D)
	$(Q).make/ports/once $(@D) $(WINE_SETTINGS) DISPLAY= \
	  sh -c 'wineboot --init && wineserver --wait'

# The manifest makes paths and arguments UTF-8, so the tests need it too.
START_OBJECTS := $(BUILD)/manifest.o
$(BUILD)/manifest.o: .make/ports/topple.manifest
	@mkdir -p $(@D)
	$(Q)echo '1 24 "$<"' | $(MINGW)-windres -O coff -o $@ # 24 is RT_MANIFEST

# The program exports the engine's public functions to its plugins.
PROGRAM_INPUTS := $(BUILD)/exports.def
$(BUILD)/exports.def: $(BUILD)/libtopple.a
	$(Q)$(MINGW)-nm --defined-only $< > $@.names
	$(Q){ echo EXPORTS; sed -n 's/.* T \(tp_.*\)/\1/p' $@.names; } > $@

# The program needs no other file. The rest is for the exercises, in which students write plugins.
EXERCISES := $(wildcard docs/exercises/*.[ch] docs/exercises/*.yaml)
$(BUILD)/topple.zip: $(BUILD)/topple.exe $(EXERCISES) .make/ports/windows.txt .make/ports/licenses
	$(SAY) ZIP $@
	$(Q)$(RM) -r $@ $(BUILD)/zip && mkdir -p $(BUILD)/zip/exercises
	$(Q)$(MINGW)-strip $< -o $(BUILD)/zip/topple.exe
	$(Q).make/ports/licenses $(THIRD_PARTY) windows > $(BUILD)/zip/licenses.txt
	$(Q)cp .make/ports/windows.txt $(BUILD)/zip/readme.txt
	$(Q)cp $(EXERCISES) $(BUILD)/zip/exercises
	$(Q)cp -R $(BUILD)/include $(BUILD)/topple.lib $(BUILD)/zip
	$(Q)cp -R $(THIRD_PARTY)/usr/include/cglm $(BUILD)/zip/include
	$(Q)cd $(BUILD)/zip && zip -q -9 -r ../topple.zip .
