if(FORKWISE_ONLY_TESTS)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/assets.cmake)

forkwise_sources(sources)
add_library(forkwise_ui STATIC ${sources})
target_link_libraries(forkwise_ui PUBLIC forkwise_core imgui)
target_include_directories(forkwise_ui PUBLIC ${assets})
forkwise_compile_by_folder(forkwise_ui)
forkwise_never_catches(forkwise_ui)
set_source_files_properties(assets.cpp PROPERTIES
  OBJECT_DEPENDS "${asset_files}"
  COMPILE_OPTIONS "-Wno-c23-extensions;--embed-dir=${assets}")

if(EMSCRIPTEN)
  target_compile_definitions(forkwise_ui PRIVATE "FORKWISE_GL_HEADER=<GLES3/gl3.h>")
else()
  forkwise_header_library(opengl GL KHR)
  target_link_libraries(forkwise_ui PUBLIC opengl)
  target_compile_definitions(forkwise_ui PRIVATE GL_GLEXT_PROTOTYPES "FORKWISE_GL_HEADER=<GL/glcorearb.h>")
endif()
