forkwise_sources(sources)
add_executable(workbench ${sources})
target_link_libraries(workbench PRIVATE forkwise_ui)
forkwise_never_catches(workbench)
target_link_options(workbench PRIVATE
  ${FORKWISE_MODULE_OPTIONS} -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sTEXTDECODER=2
  -sINCOMING_MODULE_JS_API=locateFile -sGL_ENABLE_GET_PROC_ADDRESS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0)

cmake_path(SET site NORMALIZE ${PROJECT_BINARY_DIR}/../site)
file(GLOB shell CONFIGURE_DEPENDS *.ts ../wasm-bindings/pool.ts)

add_custom_command(
  OUTPUT ${site}/workbench.js ${site}/workbench.wasm
  COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild main.ts --bundle --minify --format=esm --target=es2022
          --log-level=warning --alias:workbench-glue=$<TARGET_FILE:workbench> --outfile=${site}/workbench.js
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_BINARY_DIR}/workbench.wasm ${site}
  DEPENDS workbench ${shell}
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
