# The server of `make postgres`, and of the tests.
channels: [conda-forge]
dependencies:
  - postgresql=18.6
  - pgvector=0.8.1
