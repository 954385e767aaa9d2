forkwise_sources(sources)

# Takes the files that match a pattern out of `sources`, into a library with options of its own.
function(forkwise_core_part name)
  list(JOIN ARGN | pattern)
  set(taken ${sources})
  list(FILTER taken INCLUDE REGEX "^(${pattern})\\.cpp")
  list(REMOVE_ITEM sources ${taken})
  set(sources ${sources} PARENT_SCOPE)
  add_library(${name} OBJECT ${taken})
  target_link_libraries(${name} PRIVATE forkwise_options immer nlohmann_json boost_math fast_float fmt pugixml utfcpp
    libc_iconv stb zlib)
  target_compile_definitions(${name} PRIVATE FORKWISE_VERSION="${PROJECT_VERSION}")
  forkwise_compile_by_folder(${name})
endfunction()

# The readers that unwind on bad input.
forkwise_core_part(forkwise_fast_readers "io/json_source" "io/network_(draft|lexer|text|xml)")
forkwise_core_part(forkwise_readers
  "api/records_request_reader" "formula/parse" "io/network_(bif|dne|dne_outline|file|interchange|net|uai|xdsl|xmlbif)"
  "io/silver_(code|expression|phrase|random|reader|rule|variables)" "io/workbook_(classifier|markov|network|parts|predictor_reader|reader)")
# WebAssembly is built for size, but for the files that an edit or an opening spends its time in.
forkwise_core_part(forkwise_fast
  "analysis/(inputs|two_way)" "classify/.*" "data/(column_guess|column_reader|profile|row_reader)" "io/records_(arff|delimited|encoding|file)"
  "learn/(arcs|cases|column_states|completion|expectation|family_scorer|gap_solvers|gaps|greedy_search|order_search|parent_sets)"
  "formula/tape" "io/json_text" "markov/(chain|cohort|hidden|hidden_counts|viterbi|wide_passes)" "math/sampler"
  "model/(held_steps|link_pass|rollback|sheet|sheet_builder)"
  "network/(factors|inference|join_tree|propagation|sampling|tensor|triangulation)" "risks/choices"
  "scene/tree_layout" "simulation/(design|draws|histogram|regression|tallier)" "table/(plan|solve|valuer)"
  "text/unicode" "tree/(plan|solve)")
forkwise_core_part(forkwise_small ".*")
forkwise_never_catches(forkwise_fast)
forkwise_never_catches(forkwise_small)
if(EMSCRIPTEN)
  target_compile_options(forkwise_fast PRIVATE -O2)
  target_compile_options(forkwise_fast_readers PRIVATE -O2)
endif()

set(objects forkwise_small forkwise_fast forkwise_readers forkwise_fast_readers)
list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
set(FORKWISE_CORE_OBJECTS ${objects} PARENT_SCOPE)
add_library(forkwise_core STATIC ${objects})
target_link_libraries(forkwise_core PUBLIC forkwise_options immer nlohmann_json PRIVATE pugixml zlib)
