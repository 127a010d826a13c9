# `make speech` compiles this itself. It is declared only so that the linter knows its flags.
add_library(whisper_kernels OBJECT EXCLUDE_FROM_ALL whisper_kernels.cpp)
target_compile_options(whisper_kernels PRIVATE -march=x86-64-v3)
