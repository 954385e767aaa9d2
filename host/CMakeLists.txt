add_library(forkwise_host STATIC files.cpp)
target_link_libraries(forkwise_host PUBLIC forkwise_core)
