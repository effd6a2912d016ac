# CROSS=web: WebAssembly with threads and SIMD, through Emscripten. Its tests run under Node.js.

SYSTEM := web
EXE := .js

# The Binaryen that conda-forge pairs with this Emscripten is too old to optimise its output.
EMSCRIPTEN := $(call cached,emscripten,conda,emscripten=4.0.9 clang=21.1.8 lld=21.1.8)
BINARYEN := $(call cached,binaryen,conda,binaryen=121,$(EMSCRIPTEN))
TOOLS := $(EMSCRIPTEN) $(BINARYEN)
export EM_BINARYEN_ROOT := $(BINARYEN)
override CC := $(EMSCRIPTEN)/bin/emcc
override CXX := $(EMSCRIPTEN)/bin/em++
override AR := $(EMSCRIPTEN)/bin/emar
LINKER := $(CXX)
MACHINE := wasm32

# Every object must agree on these. Assimp reports errors by exceptions, and Qhull by longjmp().
TARGET_FLAGS := -pthread -msimd128 -fwasm-exceptions

include .make/ports/libraries.mk

# GLFW and OpenGL are Emscripten's own.
COMPILE_FLAGS := $(TARGET_FLAGS) -DIMGUI_IMPL_OPENGL_ES3
PROGRAM_LIBS += -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2

# Emscripten compiles its C and C++ libraries at the first link, once for each combination of
# threads, exceptions and assertions. That takes minutes, so keep to one combination.
SYSTEM_LDFLAGS := -O2 $(TARGET_FLAGS) -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=$(STACK_BYTES) \
  -Wno-pthreads-mem-growth -Wno-version-check

# A program for Node.js sees the real files, and its main() runs on a thread that may wait.
NODE_LDFLAGS := -sENVIRONMENT=node -sNODERAWFS -sPROXY_TO_PTHREAD -sEXIT_RUNTIME
TEST_LIBS += $(NODE_LDFLAGS)
PROGRAM_LDFLAGS := $(NODE_LDFLAGS)
RUNNER := $(EMSCRIPTEN)/bin/node

# Linking an empty program makes Emscripten compile those libraries before they are needed.
RUNTIME := $(BUILD)/empty.js
$(RUNTIME): | $(TOOLS:=/complete)
	@mkdir -p $(@D)
	$(Q)echo 'int main() {}' | $(LINKER) $(SYSTEM_LDFLAGS) -x c++ - -o $@

$(BUILD)/licenses.txt: .make/ports/licenses | $(BUILD)/program.found
	$(Q).make/ports/licenses $(THIRD_PARTY) web $(EMSCRIPTEN) > $@
