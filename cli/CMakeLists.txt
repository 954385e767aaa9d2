add_executable(forkwise main.cpp options.cpp)
target_link_libraries(forkwise PRIVATE forkwise_host cli11)
