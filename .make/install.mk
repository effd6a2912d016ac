# Installation, and the Debian package.

PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)

.PHONY: install uninstall deb

install: all $(BUILD)/topple.1 ## install the program, scenes, library and manual (PREFIX, DESTDIR)
	@case '$(PREFIX)' in /*) ;; *) echo 'PREFIX must start with /, as in PREFIX=$$HOME/.local' >&2; \
	  exit 1 ;; esac
	$(Q)install -D -m 755 $(BUILD)/topple -t '$(ROOT)/bin'
	$(Q)install -D -m 644 $(BUILD)/libtopple.a -t '$(ROOT)/lib'
	$(Q)install -D -m 644 $(PUBLIC_HEADERS) -t '$(ROOT)/include'
	$(Q)install -D -m 644 $(BUILD)/topple.1 -t '$(ROOT)/share/man/man1'
	$(Q)install -D -m 644 .make/topple.desktop -t '$(ROOT)/share/applications'
	$(Q)for file in $(SHARED_FILES); do \
	  install -D -m 644 $$file '$(ROOT)/share/topple/'$$file || exit; done
	$(Q){ printf 'prefix=%s\n' '$(PREFIX)' | sed 's/ /\\ /g'; sed 's/@VERSION@/$(VERSION)/' \
	  .make/topple.pc; } | install -D -m 644 /dev/stdin '$(ROOT)/lib/pkgconfig/topple.pc'
	@echo 'Installed in $(ROOT)'

SHARED_FILES = $(call find,scenes docs,*) $(wildcard README.md)
INSTALLED = bin/topple lib/libtopple.a lib/pkgconfig/topple.pc share/man/man1/topple.1 \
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
