# The formatters and linters. `make lint` creates this environment beside the main one.
channels: [conda-forge]
dependencies:
  - clang=22.1.5
  - clang-tools=22.1.0
  - ruff=0.16.9
  - mypy=2.3.0
  - actionlint=1.7.12
