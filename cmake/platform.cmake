# Flags for each target platform, and the warnings that our own code must pass.

# Fused multiply-add would make native and WebAssembly answers differ.
add_compile_options(-ffp-contract=off -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions -Wno-version-check)
  add_link_options(-msimd128 -fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
  # What a module that JavaScript imports needs. Programs that Node runs must not have it.
  set(FORKWISE_MODULE_OPTIONS -lembind --no-entry -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0)
else()
  # The programs must run without the build environment.
  add_link_options(-static-libstdc++ -static-libgcc --no-default-config
                   --sysroot=${FORKWISE_PREFIX}/x86_64-conda-linux-gnu/sysroot -fuse-ld=lld)
endif()

add_library(forkwise_options INTERFACE)
target_include_directories(forkwise_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(forkwise_options INTERFACE
  -Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers)

# Cleaning up after exceptions is a large part of the download, so WebAssembly does without it wherever
# none is caught. An exception still passes through such code.
function(forkwise_never_catches target)
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -fignore-exceptions)
  endif()
endfunction()
