PYTHON ?= python3
TORCH := torch==2.13.0

.PHONY: demo test

demo: .venv/installed
	.venv/bin/step tag data/examples/news.txt
	.venv/bin/step timeline data/examples/port
	.venv/bin/step timeline data/examples/port -o timeline.html

test: .venv-test/installed
	.venv-test/bin/ruff check .
	.venv-test/bin/ruff format --check .
	.venv-test/bin/mypy
	.venv-test/bin/lint-imports
	OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 .venv-test/bin/pytest -q -n 2

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install -q -e .
	touch $@

# On Linux, plain torch is a CUDA build of several GB, so only the +cpu build is taken there.
# Where pip finds none, the distillation tests skip.
.venv-test/installed: pyproject.toml
	$(PYTHON) -m venv .venv-test
	.venv-test/bin/pip install -q -e ".[test]"
	if .venv-test/bin/pip install -q "$(TORCH)$(if $(filter Linux,$(shell uname)),+cpu)"; \
	then .venv-test/bin/pip install -q -e ".[distill]"; \
	else echo "No CPU build of $(TORCH) was found: the distillation tests will skip."; fi
	touch $@
