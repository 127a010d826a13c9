# The server that `make local-model` starts.
channels: [conda-forge]
dependencies:
  - llama.cpp=9222=cpu*  # The default build needs CUDA.
