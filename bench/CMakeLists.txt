function(forkwise_timer name source)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE forkwise_core)
  target_link_options(${name} PRIVATE -sNODERAWFS -sENVIRONMENT=node --profiling-funcs)
  set_target_properties(${name} PROPERTIES SUFFIX .cjs)
endfunction()

forkwise_timer(forkwise-bench core_timer.cpp)
forkwise_timer(forkwise-bench-classify classify_timer.cpp)
