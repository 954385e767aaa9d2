add_executable(forkwise-bench EXCLUDE_FROM_ALL core_timer.cpp)
target_link_libraries(forkwise-bench PRIVATE forkwise_core)
target_link_options(forkwise-bench PRIVATE -sNODERAWFS -sENVIRONMENT=node --profiling-funcs)
set_target_properties(forkwise-bench PROPERTIES SUFFIX .cjs)
