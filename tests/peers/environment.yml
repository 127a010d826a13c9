# The packages that Recount is compared with. conda-forge has PyTorch without CUDA, which saves gigabytes.
channels: [conda-forge]
dependencies:
  - python=3.13.16
  - pytorch=2.10.0=cpu_mkl*
  - sentence-transformers=5.3.0
  - transformers=4.57.6
  - tokenizers=0.22.2
  - onnx=1.20.0  # Exports the reranker.
  - pytest=9.1.1
