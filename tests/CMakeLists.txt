forkwise_sources(sources)
add_executable(forkwise-tests ${sources})
target_link_libraries(forkwise-tests PRIVATE forkwise_core doctest)
forkwise_compile_by_folder(forkwise-tests)
# doctest's implementation is switched on by a macro that must come before its header.
set_source_files_properties(core/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT FORKWISE_ONLY_TESTS)
  set_target_properties(forkwise-tests PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
if(EMSCRIPTEN)
  set_target_properties(forkwise-tests PROPERTIES SUFFIX .cjs)
  # Optimizing the tests themselves takes longer than running them.
  target_compile_options(forkwise-tests PRIVATE -O0)
  target_link_options(forkwise-tests PRIVATE -O1 -sEXIT_RUNTIME)
endif()
