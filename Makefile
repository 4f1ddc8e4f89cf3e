BIN := .venv/bin
PYTHON_VERSION := $(shell cat .python-version)
VENV := .venv/python-$(PYTHON_VERSION)
INSTALLED := .venv/installed
SPARK_INSTALLED := .venv/spark-installed
DEMO := target/demo/gridscore.duckdb
DEMO_IS_FRESH = $(shell test -f $(DEMO) && test -z "$$(find dbt_project.yml macros models seeds \
	python/gridscore -type f ! -name '*.pyc' -newer $(DEMO))" && echo yes)

.PHONY: demo test test-dbt test-spark test-install lint bench install requirements check-node

demo: check-node $(INSTALLED)
	$(BIN)/gridscore demo
	$(BIN)/gridscore site

test: check-node $(INSTALLED)
	$(MAKE) --jobs 2 lint test-dbt
	$(BIN)/pytest python/tests --numprocesses 2 --dist loadfile --no-loadscope-reorder \
		--built-demo=target/demo $(OPTIONS)

# The command uses one thread on the demo, so this covers several.
test-dbt: $(INSTALLED)
	$(BIN)/dbt build --quiet --threads 4 --vars '{out_dir: target/demo}'

# It reuses the demo that `make test` built, unless the product has changed since.
test-spark: install
	$(BIN)/pytest -m spark python/tests/test_spark_*.py --numprocesses 2 --dist loadfile \
		$(if $(DEMO_IS_FRESH),--built-demo=target/demo) $(OPTIONS)

test-install: $(INSTALLED)
	$(BIN)/pytest -m every_command python/tests/test_install.py

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 2 models tests python/gridscore

# OPTIONS go to run.py, which then runs alone.
bench: $(INSTALLED)
	$(BIN)/python -m gridscore.parsed_project
	$(BIN)/python benchmarks/run.py $(OPTIONS)
	$(if $(OPTIONS),,$(BIN)/python benchmarks/scaling.py)

# Pin the latest releases that pyproject.toml allows.
requirements: $(INSTALLED)
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version $(PYTHON_VERSION) \
		--all-extras --no-header --no-annotate pyproject.toml --output-file requirements.txt

install: $(INSTALLED) $(SPARK_INSTALLED)

# Fail before the installation and the build, which take minutes.
check-node:
	@scripts/check_node.sh

$(VENV):
	@scripts/create_venv.sh $(PYTHON_VERSION) .venv
	@touch $@

# Spark is a download of 450 MB, so only the targets that need it install it.
$(SPARK_INSTALLED): requirements.txt $(VENV)
	$(BIN)/pip install --quiet --no-deps --constraint requirements.txt pyspark
	touch $@

# pip would compile on one core.
$(INSTALLED): requirements.txt pyproject.toml $(VENV)
	grep -v '^pyspark==' requirements.txt > .venv/requirements.txt
	$(BIN)/pip install --quiet --no-deps --no-compile --requirement .venv/requirements.txt
	-$(BIN)/python -m compileall -qq -j 0 -x '/(tests|pyspark)/' .venv/lib
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
