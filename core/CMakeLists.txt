add_library(forkwise_core_libraries INTERFACE)
target_link_libraries(forkwise_core_libraries INTERFACE forkwise_options immer nlohmann_json)

# The readers that unwind on bad input.
set(catching
  formula/parse.cpp io/json_source.cpp io/network_bif.cpp io/network_dne.cpp io/network_dne_outline.cpp
  io/network_draft.cpp io/network_file.cpp io/network_interchange.cpp io/network_lexer.cpp io/network_net.cpp
  io/network_text.cpp io/network_uai.cpp io/network_xdsl.cpp io/network_xml.cpp io/network_xmlbif.cpp
  io/silver_code.cpp io/silver_expression.cpp io/silver_phrase.cpp
  io/silver_random.cpp io/silver_reader.cpp io/silver_rule.cpp io/silver_variables.cpp io/workbook_network.cpp
  io/workbook_parts.cpp io/workbook_reader.cpp)
add_library(forkwise_readers OBJECT ${catching})
target_link_libraries(forkwise_readers PRIVATE forkwise_core_libraries fast_float pugixml utfcpp)
forkwise_precompile(forkwise_readers)

forkwise_sources(sources)
list(REMOVE_ITEM sources ${catching})
add_library(forkwise_core STATIC ${sources} $<TARGET_OBJECTS:forkwise_readers>)
target_link_libraries(forkwise_core PUBLIC forkwise_core_libraries PRIVATE boost_math fast_float fmt pugixml utfcpp)
forkwise_precompile(forkwise_core)
forkwise_never_catches(forkwise_core)
set_source_files_properties(api/book.cpp PROPERTIES COMPILE_DEFINITIONS FORKWISE_VERSION="${PROJECT_VERSION}")

# WebAssembly is built for size, but for the files that an edit or an opening spends its time in.
if(EMSCRIPTEN)
  set_source_files_properties(
    analysis/inputs.cpp analysis/two_way.cpp formula/tape.cpp io/json_source.cpp io/json_text.cpp
    io/network_draft.cpp io/network_lexer.cpp io/network_text.cpp io/network_xml.cpp math/sampler.cpp
    model/held_steps.cpp model/rollback.cpp model/sheet.cpp model/sheet_builder.cpp network/factors.cpp
    network/inference.cpp network/join_tree.cpp network/propagation.cpp network/sampling.cpp network/tensor.cpp
    network/triangulation.cpp risks/choices.cpp scene/tree_layout.cpp simulation/design.cpp simulation/draws.cpp
    simulation/histogram.cpp simulation/regression.cpp simulation/tallier.cpp table/plan.cpp table/solve.cpp
    table/valuer.cpp text/unicode.cpp tree/plan.cpp tree/solve.cpp
    PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
endif()
