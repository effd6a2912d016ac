# Compilers, flags and the folder that a build goes into.

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:

# A -j on the command line overrides this.
CORES := $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
  MAKEFLAGS += -j$(CORES)
endif

VERSION := $(shell sed -n 's/.*define TP_VERSION "\(.*\)"/\1/p' src/physics/topple.h)

# Each kind of sanitizer build has a folder of its own.
SANITIZER_asan := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
SANITIZER_tsan := -fsanitize=thread
SANITIZER_fuzz := $(SANITIZER_asan) -fsanitize=fuzzer-no-link
ifdef SANITIZE
  SANITIZER := $(or $(SANITIZER_$(SANITIZE)),$(error SANITIZE must be asan, tsan or fuzz))
  BUILD ?= build/$(SANITIZE)
  CFLAGS ?= -O1 -g1 -fno-omit-frame-pointer
endif
ifeq ($(SANITIZE),fuzz)
  CC := clang
  CXX := clang++
endif

# So has each cross build.
CROSS_FOLDER_windows := windows
CROSS_FOLDER_web := wasm
CROSS_FOLDER_arm := arm
ifdef CROSS
  $(if $(CROSS_FOLDER_$(CROSS)),,$(error CROSS must be windows, web or arm))
  BUILD ?= build/$(CROSS_FOLDER_$(CROSS))
  CFLAGS ?= -O2
endif

BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O1
OBJCOPY ?= objcopy
PKG_CONFIG ?= pkg-config

# `make V=1` prints whole commands.
ifdef V
  SAY := @:
else
  SAY := @printf '  %-6s %s\n'
  Q := @
endif

libraries = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)
headers = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))

IMGUI_HEADERS := $(shell $(PKG_CONFIG) --variable=includedir imgui 2>/dev/null)
LIBRARY_HEADERS := $(call headers,cglm qhull_r) $(call headers,yaml-0.1 assimp stb glfw3 imgui) \
  $(call headers,egl) \
  $(if $(IMGUI_HEADERS),-isystem $(IMGUI_HEADERS)/backends)
DEFINES := -D_POSIX_C_SOURCE=200809L -D_XOPEN_SOURCE=700 -DGLFW_INCLUDE_NONE

# cglm is used through its inline functions, so it is never linked.
PHYSICS_LIBS := $(call libraries,qhull_r) -lm -pthread
PROGRAM_LIBS := $(call libraries,imgui stb yaml-0.1 assimp glfw3) $(call libraries,egl) -lstdc++ \
  -ldl $(PHYSICS_LIBS)
TEST_LIBS := -lcmocka

WARNINGS := -Wall -Wextra -Wshadow -Wvla -Wformat=2 -Wundef -Wpointer-arith $(if $(WERROR),-Werror)
C_WARNINGS := $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition

# Results must be the same to the bit on every processor, so a * b + c is never fused.
EXACT_MATHS := -ffp-contract=off -fno-math-errno

# These are right for Linux. The file of another platform changes them, and the libraries above.
SYSTEM := posix
EXE :=
LINKER = $(CC)
MACHINE = $(shell $(CC) -dumpmachine 2>/dev/null)
PLUGIN_ENDING := .so
STACK_BYTES := 8388608
# Plugins call the tp_ functions of the program that loads them.
SYSTEM_LDFLAGS := -rdynamic -Wl,--as-needed

ifdef CROSS
  include .make/ports/cache.mk .make/ports/$(CROSS).mk
else ifeq ($(shell uname),Darwin)
  include .make/ports/macos.mk
endif

# What must be complete in the cache before these libraries can be linked.
complete = $(patsubst %/library.a,%/complete,$(filter %/library.a,$(1)))

COMMON_FLAGS = $(DEFINES) -Isrc -isystem $(BUILD)/glad/include $(LIBRARY_HEADERS) $(COMPILE_FLAGS) \
  $(SANITIZER) $(CPPFLAGS)
ALL_CFLAGS = -std=c17 -pthread $(C_WARNINGS) $(COMMON_FLAGS) $(CFLAGS) $(EXACT_MATHS) $(PART_FLAGS)
ALL_CXXFLAGS = -std=c++17 -fno-exceptions -fno-rtti $(WARNINGS) $(COMMON_FLAGS) $(CXXFLAGS) \
  $(PART_FLAGS)
ALL_LDFLAGS = $(SYSTEM_LDFLAGS) $(SANITIZER) $(LDFLAGS)

# The wide solver is compiled once for each variant, and the engine picks one at run time.
VARIANTS := lanes4 lanes8 lanes16
ifneq ($(filter x86_64-%,$(MACHINE)),)
  VARIANTS += avx2 avx512
endif
VARIANT_lanes4 := -DLANES=4
VARIANT_lanes8 := -DLANES=8
VARIANT_lanes16 := -DLANES=16
VARIANT_avx2 := -DLANES=8 -mavx2
VARIANT_avx512 := -DLANES=16 -mavx512f -mavx512dq -mavx512vl
# Guarding the scope of every inlined vector would make ASan builds much slower.
variant_flags = $(VARIANT_$(1)) -DVARIANT=$(1) -Wno-psabi \
  $(if $(filter asan fuzz,$(SANITIZE)),-fno-sanitize-address-use-after-scope)

find = $(sort $(shell find $(1) -type f -name '$(2)' ! -name '.*' ! -name '*~' 2>/dev/null))
objects = $(patsubst %,$(BUILD)/%.o,$(basename $(1)))

# A recipe that writes its words to the target only if they differ, so that what depends on a list
# of files or flags is made again when the list changes.
remember = @mkdir -p $(@D); echo '$(subst ','\'',$(1))' > $@.new; \
  if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi
