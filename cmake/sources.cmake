# How our own source files are found and compiled.

# The code that a first visit does without, which scripts/split.ts moves to later.wasm. Any choice here works,
# but a function that the start does need holds the page until later.wasm has come.
set(later
  "core/(api|classify|convert|learn|markov|simulation)/"
  "core/(formula|model|report|workbook)/link"
  "core/analysis/(scenarios|study|two_way)"
  "core/data/delimited"
  "core/tree/flip"
  "core/io/(node_sheet|outline|register_sheet|table_sheet|workbook_classifier|workbook_markov|workbook_predictor)"
  "core/network/"
  "core/report/(classifier_|learned_|markov_|network_|predictor|policy|simulation|to_|tornado|what_if)"
  "core/scene/(markov_|network_|predictor_|what_if)"
  "ui/(analysis/|editors/(classifier_|link_picker|markov_|network_)|errands|learning/)")
list(JOIN later | FORKWISE_LATER)
set(FORKWISE_NOT_LATER "core/network/(cell_table|names|network)")

# Every .cpp file in the current folder and below it.
function(forkwise_sources result)
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Headers and their templates are most of the time of compiling a file, so each folder is compiled as one unit.
# Its files therefore share their unnamed namespace.
function(forkwise_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
    cmake_path(GET path PARENT_PATH folder)
    string(REPLACE / _ unit ${folder})
    if(path MATCHES "${FORKWISE_LATER}" AND NOT path MATCHES "${FORKWISE_NOT_LATER}")
      string(PREPEND unit later_)
    elseif(path MATCHES "core/io/(network|records|silver|xlsx)_")
      string(APPEND unit _${CMAKE_MATCH_1})
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
  endforeach()
endfunction()
