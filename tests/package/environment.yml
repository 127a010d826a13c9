# The shells in which `make test-package` tries the completions, beside bash.
channels: [conda-forge]
dependencies:
  - zsh=5.9
  - fish=4.6.0
