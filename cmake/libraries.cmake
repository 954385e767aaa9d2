# Third-party libraries, each as a target.

# The environment's whole include folder would shadow Emscripten's system headers, so each
# header-only library gets a folder of its own.
function(forkwise_header_library name)
  set(folder ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${folder})
  foreach(entry IN LISTS ARGN)
    file(CREATE_LINK ${FORKWISE_PREFIX}/include/${entry} ${folder}/${entry} SYMBOLIC)
  endforeach()
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${folder})
endfunction()

forkwise_header_library(boost_math boost)
forkwise_header_library(cli11 CLI)
forkwise_header_library(doctest doctest)
forkwise_header_library(fast_float fast_float)
forkwise_header_library(fmt fmt)
forkwise_header_library(nlohmann_json nlohmann)
forkwise_header_library(utfcpp utf8 utf8.h)
# Errors come back as NaN, and without long doubles every target gives the same answer.
set(boost_errors DOMAIN POLE OVERFLOW EVALUATION ROUNDING)
list(TRANSFORM boost_errors REPLACE ".+" "BOOST_MATH_\\0_ERROR_POLICY=ignore_error")
target_compile_definitions(boost_math INTERFACE BOOST_MATH_STANDALONE BOOST_MATH_PROMOTE_DOUBLE_POLICY=false ${boost_errors})
target_compile_definitions(fmt INTERFACE FMT_HEADER_ONLY FMT_USE_LOCALE=0 FMT_BUILTIN_TYPES=0)

include(FetchContent)

# Uses the copy that ./dev took from a distribution's source package, if there is one.
macro(forkwise_source_library name repository tag)
  string(TOUPPER ${name} upper)
  if(EXISTS ${PROJECT_SOURCE_DIR}/.toolchain/src/${name})
    set(FETCHCONTENT_SOURCE_DIR_${upper} ${PROJECT_SOURCE_DIR}/.toolchain/src/${name})
  endif()
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
endmacro()

forkwise_source_library(immer https://github.com/arximboldi/immer.git v0.8.1)
add_library(immer INTERFACE)
target_include_directories(immer SYSTEM INTERFACE ${immer_SOURCE_DIR})

forkwise_source_library(pugixml https://github.com/zeux/pugixml.git v1.14)
add_library(pugixml STATIC EXCLUDE_FROM_ALL ${pugixml_SOURCE_DIR}/src/pugixml.cpp)
target_include_directories(pugixml SYSTEM PUBLIC ${pugixml_SOURCE_DIR}/src)
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_XPATH PUGIXML_NO_STL PUGIXML_NO_EXCEPTIONS)
forkwise_never_catches(pugixml)

# With minizip. It is the only C in the project.
if(NOT EMSCRIPTEN)
  set(CMAKE_C_COMPILER ${FORKWISE_PREFIX}/bin/clang)
endif()
enable_language(C)
forkwise_source_library(zlib https://github.com/madler/zlib.git v1.3.1)
set(zlib_sources adler32 crc32 deflate inffast inflate inftrees trees zutil
                 contrib/minizip/ioapi contrib/minizip/unzip contrib/minizip/zip)
list(TRANSFORM zlib_sources REPLACE ".+" "${zlib_SOURCE_DIR}/\\0.c")
add_library(zlib STATIC EXCLUDE_FROM_ALL ${zlib_sources})
# Not as system folders, since the environment's own zlib.h would come before those.
target_include_directories(zlib PUBLIC ${zlib_SOURCE_DIR} ${zlib_SOURCE_DIR}/contrib/minizip)
target_compile_definitions(zlib PUBLIC ZLIB_CONST PRIVATE NOCRYPT NOUNCRYPT)
target_compile_options(zlib PRIVATE -O2 -w)

forkwise_source_library(libstb https://github.com/nothings/stb.git 5c205738c191bcb0abc65c4febfa9bd25ff35234)
add_library(stb INTERFACE)
target_include_directories(stb SYSTEM INTERFACE ${libstb_SOURCE_DIR})

# The C library's iconv. The environment has GNU libiconv's header, which would come before it.
add_library(libc_iconv INTERFACE)
if(NOT EMSCRIPTEN)
  set(folder ${PROJECT_BINARY_DIR}/include/libc_iconv)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${FORKWISE_PREFIX}/x86_64-conda-linux-gnu/sysroot/usr/include/iconv.h ${folder}/iconv.h SYMBOLIC)
  target_include_directories(libc_iconv INTERFACE ${folder})
endif()

forkwise_source_library(imgui https://github.com/ocornut/imgui.git v1.92.2b)
add_library(imgui STATIC EXCLUDE_FROM_ALL
  ${imgui_SOURCE_DIR}/imgui.cpp ${imgui_SOURCE_DIR}/imgui_draw.cpp ${imgui_SOURCE_DIR}/imgui_tables.cpp
  ${imgui_SOURCE_DIR}/imgui_widgets.cpp ${imgui_SOURCE_DIR}/backends/imgui_impl_opengl3.cpp)
target_include_directories(imgui SYSTEM PUBLIC
  ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/backends ${imgui_SOURCE_DIR}/misc/cpp)
# WebGL cannot offset vertices, so 16-bit indices would cap a diagram at 65,536 of them.
target_compile_definitions(imgui PUBLIC
  IMGUI_USE_WCHAR32 IMGUI_DEFINE_MATH_OPERATORS IMGUI_DISABLE_OBSOLETE_FUNCTIONS IMGUI_DISABLE_DEMO_WINDOWS
  IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_DEFAULT_FONT IMGUI_DISABLE_DEFAULT_SHELL_FUNCTIONS ImDrawIdx=unsigned)
if(EMSCRIPTEN)
  target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3 IMGUI_DISABLE_FILE_FUNCTIONS)
  target_compile_options(imgui PRIVATE -Os)
  forkwise_never_catches(imgui)
endif()
