# CROSS=arm: 64-bit ARM Linux. Its tests run under QEMU. It links Debian's own libraries for ARM, so
# it is the program that a plain `make` gives on such a machine.

override CC := aarch64-linux-gnu-gcc
override CXX := aarch64-linux-gnu-g++
override AR := aarch64-linux-gnu-ar
override OBJCOPY := aarch64-linux-gnu-objcopy

# Each library with its headers, and then what those libraries load.
with_headers = $(1)=$(3) $(2)=$(3)
ARM_ROOT := $(call cached,arm,debian,arm64 libcglm-dev=0.8.8-1 libimgui-dev=1.86+ds-1+b1 \
  $(call with_headers,libassimp5,libassimp-dev,5.2.5~ds0-1+b1) \
  $(call with_headers,libcmocka0,libcmocka-dev,1.1.5-2.1) \
  $(call with_headers,libegl1,libegl-dev,1.6.0-1) \
  $(call with_headers,libglfw3,libglfw3-dev,3.3.8-1) \
  $(call with_headers,libqhull-r8.0,libqhull-dev,2020.2-5) \
  $(call with_headers,libstb0,libstb-dev,0.0~git20220908.8b5f1f3+ds-1) \
  $(call with_headers,libyaml-0-2,libyaml-dev,0.2.5-1) \
  libbsd0 libdraco7 libglvnd0 libmd0 libminizip1 libx11-6 libxau6 libxcb1 libxdmcp6 zlib1g)

HEADER_FOLDERS := $(ARM_ROOT)
LIBRARY_HEADERS := $(addprefix -isystem $(ARM_ROOT)/usr/include,/ /stb /imgui /imgui/backends)
IMGUI_BACKENDS := $(ARM_ROOT)/usr/share/doc/libimgui-dev
PHYSICS_LIBS := -lqhull_r -lm -pthread
PROGRAM_LIBS := -limgui -lstb -lyaml -lassimp -lglfw -lEGL -lstdc++ $(PHYSICS_LIBS)

ARM_LIBRARIES := $(ARM_ROOT)/usr/lib/aarch64-linux-gnu:$(ARM_ROOT)/lib/aarch64-linux-gnu
SYSTEM_LDFLAGS += -L$(ARM_ROOT)/usr/lib/aarch64-linux-gnu -Wl,-rpath-link,$(ARM_LIBRARIES)
RUNNER := qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=$(ARM_LIBRARIES)
