BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 -Wundef
ALL_CFLAGS := -std=c17 -D_POSIX_C_SOURCE=200809L -pthread -ffp-contract=off -fno-math-errno \
  -Isrc -Isrc/physics $(WARNINGS) $(CFLAGS)
LIBS := -lqhull_r -lyaml -lassimp -lm

SOURCES := $(shell find src/physics src/scene src/sim -name '*.c' 2>/dev/null)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)

$(BUILD)/all.a: $(OBJECTS)
	@$(RM) $@ && $(AR) rcsT $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/tests/%: tests/%.c $(BUILD)/all.a
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -Itests -MMD -MP $< $(BUILD)/all.a $(LIBS) -lcmocka -o $@

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
