find_package(glfw3 CONFIG REQUIRED)
find_package(SDL3 CONFIG REQUIRED)
forkwise_header_library(desktop_headers GLFW SDL3)

add_library(imgui_desktop STATIC ${imgui_SOURCE_DIR}/backends/imgui_impl_glfw.cpp ${imgui_SOURCE_DIR}/misc/cpp/imgui_stdlib.cpp)
target_link_libraries(imgui_desktop PUBLIC imgui desktop_headers)
target_compile_definitions(imgui_desktop PUBLIC GLFW_INCLUDE_NONE)

forkwise_sources(sources)
add_executable(forkwise-desktop ${sources})
forkwise_compile_by_folder(forkwise-desktop)
set_source_files_properties(examples.cpp PROPERTIES
  OBJECT_DEPENDS "${FORKWISE_EXAMPLE_FILES}" COMPILE_OPTIONS -Wno-c23-extensions)
# OpenGL is the system's own at run time.
target_link_libraries(forkwise-desktop PRIVATE
  forkwise_ui forkwise_host imgui_desktop $<LINK_ONLY:glfw> $<LINK_ONLY:SDL3::SDL3> ${FORKWISE_PREFIX}/lib/libGL.so)

# The environment's whole lib folder would put its libraries before those that the system's drivers need.
set(shipped libglfw.so.3 libSDL3.so.0 libiconv.so.2)
foreach(library IN LISTS shipped)
  file(REAL_PATH ${FORKWISE_PREFIX}/lib/${library} source)
  configure_file(${source} ${PROJECT_BINARY_DIR}/lib/${library} COPYONLY)
endforeach()
set_target_properties(forkwise-desktop PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/lib")

install(TARGETS forkwise-desktop forkwise DESTINATION .)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib DESTINATION .)
