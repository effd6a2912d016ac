# The cache holds the tools and libraries of the cross builds. It lies outside the repository, so
# that it outlasts `make clean` and serves every checkout.

TOPPLE_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/topple
ifneq ($(words $(TOPPLE_CACHE))$(filter-out /%,$(TOPPLE_CACHE)),1)
  $(error Set TOPPLE_CACHE to an absolute path without spaces, in place of '$(TOPPLE_CACHE)')
endif
PORTS := $(CURDIR)/.make/ports

# $(call cached,NAME,SCRIPT,ARGUMENTS,NEEDS) is the folder of the cache that a script of .make/ports
# fills, and defines the rule for FOLDER/complete. NEEDS are the folders that must be complete first.
# The folder's name has a checksum of the script and its arguments, so a change gets a new folder.
cached = $(call cached_in,$(TOPPLE_CACHE)/$(1)-$(call checksum,$(2),$(3)),$(2),$(3),$(4))
checksum = $(firstword \
  $(shell set -f; { grep -v '^$(COMMENT)' .make/ports/$(1); echo $(2); } | cksum))
cached_in = $(eval $(cached_rule))$(1)
COMMENT := \#

define cached_rule
$(1)/complete: | $(4:=/complete)
	$$(SAY) CACHE $(1)
	$$(Q).make/ports/once $(1) '$(PORTS)/$(2)' $(3)
endef
