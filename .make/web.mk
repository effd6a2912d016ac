# The sandbox as a web page, and its tests in Chromium. ports/web.mk sets up the compiler.

.PHONY: web course update-course serve test-web lint-web

SITE := $(BUILD)/web
PORT ?= 8000

# The objects go to $(BUILD)/wasm, so that $(SITE) holds only what is published. The page learns the
# program's size here, because a server that compresses it does not tell.
web: ## build the sandbox for the browser, and the course, into build/web
	@.make/packages install cross web
	@$(MAKE) CROSS=web BUILD=$(BUILD)/wasm $(addprefix $(BUILD)/wasm/,page/topple.js licenses.txt)
	$(Q)$(RM) -r $(SITE) && mkdir -p $(SITE)
	$(Q)cp $(addprefix $(BUILD)/wasm/,page/topple.js page/topple.wasm licenses.txt) \
	  $(filter %.js %.css %.svg,$(wildcard src/web/page/*)) $(SITE)
	$(Q)sed "s/PROGRAM_BYTES/$$(($$(wc -c < $(SITE)/topple.wasm)))/" src/web/page/index.html \
	  > $(SITE)/index.html
	@$(MAKE) course

serve: web ## build it, and serve it at http://localhost:8000 (or PORT=number)
	@echo "Open http://localhost:$(PORT) in a browser. Ctrl+C stops the server."
	@python3 -m http.server --bind 127.0.0.1 --directory $(SITE) $(PORT)

# ---- The course ---------------------------------------------------------------------------------

COURSE_PAGES := $(BUILD)/course
KATEX ?= /usr/share/javascript/katex

# The libraries are system packages, so it is the system's Python that has them.
course: ## build only the course into build/web/course, which needs no WebAssembly
	@.make/packages install course
	$(SAY) SITE $(SITE)/course
	$(Q)$(RM) -r $(COURSE_PAGES) && mkdir -p $(COURSE_PAGES)/katex/fonts
	$(Q)/usr/bin/python3 .make/course/gather.py $(COURSE_PAGES)
	$(Q)cp $(KATEX)/katex.min.* $(COURSE_PAGES)/katex
	$(Q)cp $(KATEX)/fonts/*.woff2 $(COURSE_PAGES)/katex/fonts
	$(Q)cp src/web/page/icon.svg $(COURSE_PAGES)
	$(Q)tail -n +1 $(wildcard $(patsubst %,/usr/share/doc/%/copyright,libjs-katex libjs-lunr mkdocs)) \
	  /dev/null > $(COURSE_PAGES)/licenses.txt
	$(Q)COURSE_PAGES='$(abspath $(COURSE_PAGES))' mkdocs build --strict \
	  --config-file .make/course/mkdocs.yml --site-dir '$(abspath $(SITE))/course'

update-course: all ## remake the course's excerpts, tables and plots (ONLY=text picks by name)
	@.make/packages install test
	@/usr/bin/python3 .make/course/update.py $(BUILD)/topple '$(ONLY)'

# ---- The page's program -------------------------------------------------------------------------

ifeq ($(CROSS),web)
PAGE_OBJECTS := $(call objects,$(wildcard src/web/*.c))
# It has no command line, and each file of src/web takes the place of its namesake under src/ui.
NOT_IN_PAGE := $(addprefix $(BUILD)/src/,app/% ui/window.o ui/events.o ui/filming.o ui/files/autosave.o \
  ui/files/browser.o ui/panels/chapter.o render/context_egl.o render/headless.o)

# The scripts say how many threads to make ready. One more is refused, because it could not start
# until the page's own thread returned to the browser.
PAGE_LDFLAGS := --no-entry -sENVIRONMENT=web,worker -sMODULARIZE -sEXPORT_ES6 \
  -sEXPORTED_RUNTIME_METHODS=FS,ccall -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=1GB \
  -sPTHREAD_POOL_SIZE=Module.threads -sPTHREAD_POOL_SIZE_STRICT=2

$(PAGE_OBJECTS): | $(BUILD)/program.found
$(BUILD)/page.list: FORCE
	$(call remember,$(PAGE_OBJECTS) $(PAGE_LDFLAGS))

$(BUILD)/page/topple.js: $(PAGE_OBJECTS) $(filter-out $(NOT_IN_PAGE),$(PROGRAM_OBJECTS)) \
  $(PHYSICS_OBJECTS) $(addprefix $(BUILD)/,page.list program.list physics.list) \
  $(call complete,$(PROGRAM_LIBS))
	@mkdir -p $(@D)
	$(SAY) LINK $@
	$(Q)$(LINKER) $(ALL_LDFLAGS) $(PAGE_LDFLAGS) $(filter %.o,$^) $(PROGRAM_LIBS) -o $@
endif

# ---- Tests and lint -----------------------------------------------------------------------------

# The packages go into the build folder, so that no other target finds them among the tests.
NPM_FOLDER := $(BUILD)/npm

$(NPM_FOLDER)/installed: tests/web/package.json tests/web/package-lock.json
	@.make/packages install page-test
	@mkdir -p $(@D) && cp $^ $(@D)
	$(SAY) NPM $(@D)
	$(Q)cd $(@D) && npm ci --silent --ignore-scripts --no-audit --no-fund
	@touch $@

test-web: web $(NPM_FOLDER)/installed ## test it in Chromium (ONLY=text picks by name)
	@.make/packages install page-test
	@BUILD='$(BUILD)' node --test-reporter=spec --test-name-pattern='$(or $(ONLY),.)' \
	  tests/web/all.js

lint-web: $(NPM_FOLDER)/installed ## check the layout and the types of the page's scripts and tests
	$(Q)cd tests/web && '$(abspath $(NPM_FOLDER))/node_modules/.bin/biome' check --error-on-warnings \
	  $(if $(FIX),--write) . ../../src/web/page ../../.make/course/theme/course.*
	$(Q)for project in tests/web/tsconfig*.json; do \
	  $(NPM_FOLDER)/node_modules/.bin/tsc --project $$project || exit 1; done
