export RECOUNT_ENV ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/recount/env
export PATH := $(RECOUNT_ENV)/bin:$(PATH)

build:
	cmake --preset release
	cmake --build --preset release

.PHONY: build
