forkwise_sources(sources)
add_executable(workbench ${sources})
target_link_libraries(workbench PRIVATE forkwise_ui)
forkwise_compile_by_folder(workbench)
forkwise_never_catches(workbench)
target_link_options(workbench PRIVATE
  ${FORKWISE_MODULE_OPTIONS} -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sTEXTDECODER=2
  -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile -sGL_ENABLE_GET_PROC_ADDRESS=0
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0)
# Splitting goes by the functions' names, so until then none may be merged with another or into its caller.
set(unmerged --one-caller-inline-max-function-size=0 --skip-pass=duplicate-function-elimination
             --skip-pass=merge-similar-functions)
list(JOIN unmerged , unmerged)
target_link_options(workbench PRIVATE --profiling-funcs -Wl,--no-demangle -sBINARYEN_EXTRA_PASSES=${unmerged})

cmake_path(SET site NORMALIZE ${PROJECT_BINARY_DIR}/../site)
file(GLOB shell CONFIGURE_DEPENDS *.ts ../wasm-bindings/pool.ts)

add_custom_command(
  OUTPUT ${site}/workbench.js ${site}/workbench.wasm ${site}/later.wasm
  COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild main.ts --bundle --minify --format=esm --target=es2022
          --log-level=warning --alias:workbench-glue=$<TARGET_FILE:workbench> --outfile=${site}/workbench.js
  COMMAND node ../scripts/split.ts ${CMAKE_NM} ${PROJECT_BINARY_DIR}/workbench.wasm ${site}
          ${FORKWISE_CORE_OBJECTS} $<TARGET_OBJECTS:forkwise_ui>
          $<TARGET_OBJECTS:workbench>
  DEPENDS workbench ${shell} ../scripts/split.ts
  COMMAND_EXPAND_LISTS
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the page"
  VERBATIM)

add_custom_target(site
  COMMAND ${CMAKE_COMMAND} -E copy_directory_if_different ${PROJECT_SOURCE_DIR}/public ${site}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${PROJECT_SOURCE_DIR}/THIRD-PARTY-NOTICES.md ${site}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${PROJECT_BINARY_DIR}/engine.wasm ${PROJECT_BINARY_DIR}/worker.js ${site}
  DEPENDS ${site}/workbench.js
  VERBATIM)
add_dependencies(site worker)
