# What differs in a native build on macOS. Nobody has run this yet.

DEFINES += -D_DARWIN_C_SOURCE
SYSTEM_LDFLAGS := -Wl,-export_dynamic
PLUGIN_FLAGS := -undefined dynamic_lookup
