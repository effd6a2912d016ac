# Installation, and the Debian package.

include .make/library.mk

PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)

.PHONY: install uninstall deb

install: all $(LIBRARIES) $(BUILD)/topple.1 ## install the program, scenes, libraries and manual (PREFIX, DESTDIR)
	@case '$(PREFIX)' in /*) ;; *) echo 'PREFIX must start with /, as in PREFIX=$$HOME/.local' >&2; \
	  exit 1 ;; esac
	$(Q)install -D -m 755 $(BUILD)/topple -t '$(ROOT)/bin'
	$(Q)install -D -m 644 $(LIBRARIES) -t '$(ROOT)/lib'
	$(Q)for name in $(PACKAGES); do ln -sf lib$$name.so.$(ABI) '$(ROOT)/lib/'lib$$name.so || exit; done
	$(Q)install -D -m 644 $(PUBLIC_HEADERS) -t '$(ROOT)/include'
	$(Q)install -D -m 644 $(BUILD)/topple.1 -t '$(ROOT)/share/man/man1'
	$(Q)install -D -m 644 .make/topple.desktop -t '$(ROOT)/share/applications'
	$(Q)for file in $(SHARED_FILES); do \
	  install -D -m 644 $$file '$(ROOT)/share/topple/'$$file || exit; done
	$(Q)for name in $(PACKAGES); do \
	  { printf 'prefix=%s\n' '$(PREFIX)' | sed 's/ /\\ /g'; sed 's/@VERSION@/$(VERSION)/' \
	  .make/$$name.pc; } | install -D -m 644 /dev/stdin '$(ROOT)/lib/pkgconfig/'$$name.pc || exit; done
	@echo 'Installed in $(ROOT)'

SHARED_FILES = $(call find,scenes docs,*) $(wildcard README.md)
PACKAGES := topple topple-scene
INSTALLED = bin/topple $(addprefix lib/,$(notdir $(LIBRARIES))) $(PACKAGES:%=lib/lib%.so) \
  $(PACKAGES:%=lib/pkgconfig/%.pc) share/man/man1/topple.1 \
  share/applications/topple.desktop $(PUBLIC_HEADERS:$(BUILD)/%=%) $(SHARED_FILES:%=share/topple/%)

uninstall: ## remove what install put there; a scene that you saved beside the examples stays
	$(Q)for file in $(INSTALLED); do $(RM) '$(ROOT)/'$$file || exit; done
	$(Q)[ ! -d '$(ROOT)/share/topple' ] || find '$(ROOT)/share/topple' -type d -empty -delete

$(BUILD)/topple.1: .make/manual $(BUILD)/topple
	$(SAY) MAN $@
	$(Q).make/manual $(BUILD)/topple $(VERSION) > $@

deb: ## build a Debian package into build/
	@.make/packages install library program deb
	@$(RM) -r $(BUILD)/deb
	@$(MAKE) install PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/topple
	@.make/deb $(BUILD) $(VERSION)
