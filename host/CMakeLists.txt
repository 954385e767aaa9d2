find_package(Threads REQUIRED)
add_library(forkwise_host STATIC files.cpp workers.cpp)
target_link_libraries(forkwise_host PUBLIC forkwise_core Threads::Threads)
