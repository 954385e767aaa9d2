forkwise_sources(sources)
add_executable(forkwise ${sources})
target_link_libraries(forkwise PRIVATE forkwise_host cli11)
forkwise_compile_by_folder(forkwise)
