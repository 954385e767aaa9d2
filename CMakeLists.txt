cmake_minimum_required(VERSION 3.28)
project(Forkwise VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

set(FORKWISE_PREFIX "" CACHE PATH "The conda environment that holds the libraries")
option(FORKWISE_ONLY_TESTS "Build the core and its tests alone" OFF)

include(cmake/platform.cmake)
include(cmake/libraries.cmake)

add_subdirectory(core)
if(NOT FORKWISE_ONLY_TESTS AND NOT EMSCRIPTEN)
  add_subdirectory(host)
  add_subdirectory(cli)
endif()
