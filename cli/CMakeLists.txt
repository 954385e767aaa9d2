add_executable(forkwise main.cpp)
target_link_libraries(forkwise PRIVATE forkwise_host cli11)
