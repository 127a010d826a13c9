# Each target installs what it needs in the user's cache folder. See docs/development.md.

PRESET ?= release

cache := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/recount
export RECOUNT_ENV ?= $(cache)/env
export RECOUNT_LINT_ENV ?= $(cache)/lint
export RECOUNT_PEERS_ENV ?= $(cache)/peers
export RECOUNT_CONVERTERS_ENV ?= $(cache)/converters
export RECOUNT_BENCH_ENV ?= $(cache)/bench
export RECOUNT_CLIENTS_ENV ?= $(cache)/clients
export RECOUNT_QDRANT_ENV ?= $(cache)/qdrant
export RECOUNT_LOCAL_MODEL_ENV ?= $(cache)/local-model
export RECOUNT_WEB_ENV ?= $(cache)/web
# Recount finds these two by itself.
ocr_env := $(or $(RECOUNT_OCR_ENV),$(cache)/ocr)
speech_env := $(or $(RECOUNT_SPEECH_ENV),$(cache)/speech)
# PostgreSQL does not run as root, and the user that it runs as instead cannot enter root's home.
export RECOUNT_POSTGRES_ENV ?= $(if $(filter 0,$(shell id -u)),/var/cache/recount,$(cache))/postgres
export PATH := $(RECOUNT_ENV)/bin:$(PATH)
bin := $(RECOUNT_ENV)/bin

build_dir := $(if $(filter release,$(PRESET)),build,build/$(PRESET))
export RECOUNT ?= $(CURDIR)/$(build_dir)/bin/recount

# Another checkout of the same code builds from the cache.
export CCACHE_BASEDIR := $(CURDIR)
export CCACHE_NOHASHDIR := 1
# Without these, nothing that uses a precompiled header is cached.
export CCACHE_SLOPPINESS := pch_defines,time_macros

export LSAN_OPTIONS ?= suppressions='$(CURDIR)/tools/lsan.supp':print_suppressions=0
export TSAN_OPTIONS ?= suppressions='$(CURDIR)/tools/tsan.supp':halt_on_error=1
export UBSAN_OPTIONS ?= print_stacktrace=1

.PHONY: build all demo local-model test test-all fuzz lint format clean configure environment lint-environment peers converter-peers
.PHONY: install uninstall package package-parts test-package
.PHONY: test-browser test-clients clients
.PHONY: test-qdrant qdrant-readers
.PHONY: bench bench-inputs bench-peers
.PHONY: ocr speech test-media
.PHONY: postgres postgres-environment test-postgres
.NOTPARALLEL:

build: configure
	@"$(bin)/cmake" --build --preset $(PRESET) --target recount

all: configure
	@"$(bin)/cmake" --build --preset $(PRESET)

# IN and Q reach the script as variables, so that no shell reads their quotes.
demo: build
	@"$(bin)/python" tools/demo.py

# PREFIX and DESTDIR reach the script as variables too.
install: package-parts
	@"$(bin)/python" tools/package.py install --build $(build_dir)

uninstall: environment
	@"$(bin)/python" tools/package.py uninstall

package: package-parts
	@"$(bin)/python" tools/package.py pack --build $(build_dir)

package-parts: configure
	@"$(bin)/cmake" --build --preset $(PRESET) --target package_parts

local-model:
	@tools/environment.sh tools/local-model-environment.yml "$(RECOUNT_LOCAL_MODEL_ENV)"
	@tools/local-model.sh "$(RECOUNT_LOCAL_MODEL_ENV)/bin/llama-server"

ocr:
	@tools/environment.sh tools/ocr-environment.yml "$(ocr_env)"

speech: environment
	@tools/environment.sh tools/speech-environment.yml "$(speech_env)"
	@"$(bin)/g++" -O2 -march=x86-64-v3 -shared -fPIC tools/whisper_kernels.cpp -o "$(speech_env)/lib/recount-kernels.so"
	@"$(bin)/python" tools/whisper_model.py "$(or $(MODEL),openai/whisper-base)" "$(speech_env)/models"

postgres: environment postgres-environment
	@"$(bin)/python" tools/postgres.py --port $(or $(PORT),5433) $(if $(DATA),--data "$(DATA)")

test: all
	"$(bin)/ctest" --test-dir $(build_dir) --output-on-failure --no-tests=error --parallel
	"$(bin)/python" -m pytest -q --basetemp=$(build_dir)/test-files

test-all: test test-postgres test-media test-browser test-clients test-qdrant test-package peers converter-peers
	"$(RECOUNT_PEERS_ENV)/bin/python" -m pytest -q tests/peers

# The tests that are most about the store. `CONTRACT=tests/cli` runs all.
contract := postgres workers store search versions work withdraw facts facts_reading entities skills export_pages facets
CONTRACT ?= $(contract:%=tests/cli/test_%.py)
test-postgres: build postgres-environment
	"$(bin)/python" -m pytest -q --basetemp=$(build_dir)/postgres-test-files --postgres $(CONTRACT)

test-media: MODEL = openai/whisper-tiny
test-media: build ocr speech
	@tools/environment.sh tests/media/environment.yml "$(cache)/voice"
	OCR_TOOLS="$(ocr_env)" SPEECH_TOOLS="$(speech_env)" VOICE="$(cache)/voice" "$(bin)/python" -m pytest -q tests/media

test-browser: build
	CHROMIUM=$$(tools/chromium.sh) && export CHROMIUM && tools/web.sh playwright test

test-clients: build clients
	PATH="$(RECOUNT_WEB_ENV)/bin:$$PATH" "$(RECOUNT_CLIENTS_ENV)/bin/python" -m pytest -q tests/clients

test-qdrant: build qdrant-readers
	"$(RECOUNT_QDRANT_ENV)/bin/python" -m pytest -q tests/cli/qdrant

test-package: package
	@tools/environment.sh tests/package/environment.yml "$(cache)/shells"
	SHELLS="$(cache)/shells" "$(bin)/python" -m pytest -q tests/package

# The part `build` takes minutes and needs no data, so it runs only when it is named.
data_parts := ingest embedding size chain million
PARTS ?= $(data_parts)
peer_parts := $(filter ingest embedding,$(PARTS))
bench: bench-inputs configure $(if $(peer_parts),bench-peers)
	@"$(bin)/cmake" --build --preset $(PRESET) --target recount embed_texts fill_vectors
	@"$(bin)/python" bench/speed.py --data "$$DATA" $(PARTS)

bench_inputs := $(if $(peer_parts),documents) \
	$(if $(filter size chain million,$(PARTS)),scifact/corpus.jsonl scifact/queries.jsonl)
bench-inputs:
	$(if $(filter-out $(data_parts) build,$(or $(PARTS),none)),$(error PARTS takes any of: $(data_parts) build))
	@for input in $(bench_inputs); do [ -n "$$DATA" ] && [ -e "$$DATA/$$input" ] || { \
		echo "Cannot find $${DATA:-DATA}/$$input. Run 'make bench DATA=folder'; docs/benchmarks.md says what it holds." >&2; \
		exit 1; }; done

fuzz: environment lint-environment
	@"$(bin)/cmake" --preset fuzz >/dev/null
	@"$(bin)/python" tools/fuzz.py $(TARGET) --seconds $(or $(SECONDS),60) --seeds $(SEEDS)

# One source file embeds the built web app.
lint: configure lint-environment
	@"$(bin)/cmake" --build --preset $(PRESET) --target web_app >/dev/null
	@"$(bin)/python" tools/lint.py $(FILES)

format: lint-environment
	@"$(RECOUNT_LINT_ENV)/bin/python" tools/lint.py --format $(FILES)

clean:
	rm -rf build

configure: environment
	@"$(bin)/cmake" --preset $(PRESET) >/dev/null

environment:
	@tools/environment.sh environment.yml "$(RECOUNT_ENV)"

postgres-environment:
	@tools/environment.sh tools/postgres-environment.yml "$(RECOUNT_POSTGRES_ENV)"

lint-environment:
	@tools/environment.sh tools/lint-environment.yml "$(RECOUNT_LINT_ENV)"

peers:
	@tools/environment.sh tests/peers/environment.yml "$(RECOUNT_PEERS_ENV)"

# These are not on conda-forge. The copy of the list says what is installed.
converter-peers: environment
	@cmp -s tests/peers/converters.txt "$(RECOUNT_CONVERTERS_ENV)/converters.txt" || { \
		"$(bin)/python" -m venv --clear "$(RECOUNT_CONVERTERS_ENV)" && \
		"$(RECOUNT_CONVERTERS_ENV)/bin/pip" install --quiet --requirement tests/peers/converters.txt && \
		cp tests/peers/converters.txt "$(RECOUNT_CONVERTERS_ENV)/"; }

# It shares the packages of `peers`, since pip's own PyTorch would bring gigabytes of CUDA.
bench_lists := tests/peers/environment.yml bench/requirements.txt
bench-peers: peers
	@cat $(bench_lists) | cmp -s - "$(RECOUNT_BENCH_ENV)/installed" || { \
		"$(RECOUNT_PEERS_ENV)/bin/python" -m venv --clear --system-site-packages "$(RECOUNT_BENCH_ENV)" && \
		"$(RECOUNT_BENCH_ENV)/bin/pip" install --quiet --requirement bench/requirements.txt && \
		cat $(bench_lists) >"$(RECOUNT_BENCH_ENV)/installed"; }

client_lists := tests/clients/requirements.txt tests/clients/package.json
clients: environment
	@cat $(client_lists) | cmp -s - "$(RECOUNT_CLIENTS_ENV)/installed" || { \
		"$(bin)/python" -m venv --clear "$(RECOUNT_CLIENTS_ENV)" && \
		"$(RECOUNT_CLIENTS_ENV)/bin/pip" install --quiet --requirement tests/clients/requirements.txt && \
		cp tests/clients/package.json "$(RECOUNT_CLIENTS_ENV)/" && \
		tools/web.sh npm install --prefix "$(RECOUNT_CLIENTS_ENV)" --no-package-lock --ignore-scripts --silent && \
		cat $(client_lists) >"$(RECOUNT_CLIENTS_ENV)/installed"; }

# RAGWire comes without its converters, which are large and play no part in reading a collection.
qdrant_lists := tests/cli/qdrant/requirements.txt tests/cli/qdrant/ragwire.txt
qdrant_install := "$(RECOUNT_QDRANT_ENV)/bin/pip" install --quiet --no-compile
qdrant-readers: environment
	@cat $(qdrant_lists) | cmp -s - "$(RECOUNT_QDRANT_ENV)/installed" || { \
		"$(bin)/python" -m venv --clear "$(RECOUNT_QDRANT_ENV)" && \
		$(qdrant_install) --requirement tests/cli/qdrant/requirements.txt && \
		$(qdrant_install) --no-deps --requirement tests/cli/qdrant/ragwire.txt && \
		cat $(qdrant_lists) >"$(RECOUNT_QDRANT_ENV)/installed"; }
