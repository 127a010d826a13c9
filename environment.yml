# The compiler and every library. `make` creates this environment in the user's cache folder.
channels: [conda-forge]
dependencies:
  - cxx-compiler=2.0.0
  - gxx=15.3.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - mold=2.40.4
  - libsqlite=3.54.1
  - libarchive=3.8.7=lgpl*  # The default build links GPL code.
  - libxml2-devel=2.15.4
  - simdjson=4.6.11
  - yaml-cpp=0.8.0
  - cli11=2.7.2
  - fmt=12.2.0
  - libcurl=8.23.0
  - cpp-httplib=0.43.2
  - icu=78.3
  - re2=2025.11.05
  - zlib=1.3.2
  - zstd=1.5.7
  - openssl=3.6.5
  - onnxruntime-cpp=1.24.2=*cpu  # The newest build is a CUDA one.
  - libhwy=1.4.0
  - poppler=26.09.0  # Linked by recount-pdf alone.
  - gtest=1.17.0
  - rapidcheck=2023.4.13
  - python=3.13.16
  - pytest=9.1.1
