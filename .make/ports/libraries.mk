# The libraries that Windows and the browser build from source. Their own builds would need CMake
# and compile much that Topple does not use. The including file sets CC, CXX, AR and TARGET_FLAGS.

THIRD_PARTY := $(call cached,sources,sources)

# Hulls and meshes must come out the same everywhere, so the libraries get EXACT_MATHS too.
LIBRARY_FLAGS := -w -DNDEBUG $(TARGET_FLAGS) $(EXACT_MATHS)

# $(call library,NAME,COMPILER AND FLAGS,FOLDER,FILES)
library = $(call cached,$(CROSS)/$(1),archive,$(AR) '$(strip $(2) $(LIBRARY_FLAGS))' \
  $(addprefix $(THIRD_PARTY)/$(strip $(3))/,$(4)),$(THIRD_PARTY) $(TOOLS))

QHULL := $(call library,qhull,$(CC) -O1,qhull/src/libqhull_r,*_r.c)

YAML := $(call library,yaml,$(CC) -O1 -I$(THIRD_PARTY)/libyaml/include -DYAML_DECLARE_STATIC \
  -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5 \
  -DYAML_VERSION_STRING="0.2.5",libyaml/src,*.c)

STB := $(call library,stb,$(CC) -O1 -x c -DSTB_DS_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION \
  -DSTB_IMAGE_IMPLEMENTATION -DSTBI_ONLY_PNG -DSTBI_NO_STDIO -DSTBI_NO_SIMD -DSTBI_NO_THREAD_LOCALS \
  -DSTB_TRUETYPE_IMPLEMENTATION,usr/include/stb,stb_ds.h stb_image.h stb_image_write.h stb_truetype.h)

IMGUI := $(call library,imgui,$(CXX) -O1 -fno-exceptions -fno-rtti,imgui, \
  imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)

ASSIMP := $(call cached,$(CROSS)/assimp,assimp,$(AR) \
  '$(strip $(CXX) -O1 $(LIBRARY_FLAGS) $(ASSIMP_FLAGS))' $(THIRD_PARTY)/assimp,$(THIRD_PARTY) $(TOOLS))

# Without _UINTPTR_T, cmocka defines uintptr_t itself, and wrongly for WebAssembly.
CMOCKA := $(call library,cmocka,$(CC) -I$(THIRD_PARTY)/cmocka/include -D_UINTPTR_T -DHAVE_SIGNAL_H \
  -DHAVE_INTTYPES_H -DHAVE_STRINGS_H -DHAVE_SNPRINTF -DHAVE_VSNPRINTF,cmocka/src,cmocka.c)

HEADER_FOLDERS := $(THIRD_PARTY)
LIBRARY_HEADERS := $(addprefix -isystem $(THIRD_PARTY)/,usr/include usr/include/stb qhull/src \
  libyaml/include assimp/include imgui imgui/backends cmocka/include) -DYAML_DECLARE_STATIC \
  -D_UINTPTR_T
IMGUI_BACKENDS := $(THIRD_PARTY)/imgui/backends

PHYSICS_LIBS := $(QHULL)/library.a -lm -pthread
PROGRAM_LIBS := $(addsuffix /library.a,$(ASSIMP) $(IMGUI) $(STB) $(YAML)) $(PHYSICS_LIBS)
TEST_LIBS := $(CMOCKA)/library.a
