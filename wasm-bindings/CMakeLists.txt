add_executable(engine engine.cpp)
target_link_libraries(engine PRIVATE forkwise_core)
# The wrapper hands over the module's bytes, so the glue needs none of Node's modules, which trouble bundlers.
target_link_options(engine PRIVATE
  ${FORKWISE_MODULE_OPTIONS} -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile)

cmake_path(SET package NORMALIZE ${PROJECT_BINARY_DIR}/../npm)
set(tools ${PROJECT_SOURCE_DIR}/node_modules/.bin)
set(wasm ${PROJECT_BINARY_DIR}/engine.wasm)
set(copied README.md ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/THIRD-PARTY-NOTICES.md
           ${CMAKE_CURRENT_BINARY_DIR}/package.json)
set(bundle ${tools}/esbuild --bundle --format=esm --target=es2022 --log-level=warning --outdir=${package}
  --alias:worker-source=${PROJECT_BINARY_DIR}/worker.js.txt
           --alias:engine-glue=$<TARGET_FILE:engine>)
configure_file(package.json.in package.json @ONLY)
file(GLOB wrapper CONFIGURE_DEPENDS *.ts)

# A worker's whole script, which the page loads as a file and the package holds as text.
set(worker ${PROJECT_BINARY_DIR}/worker.js)
add_custom_command(
  OUTPUT ${worker} ${worker}.txt
  COMMAND ${tools}/esbuild worker.ts --bundle --minify --target=es2022 --log-level=warning --outfile=${worker}
    --alias:engine-glue=$<TARGET_FILE:engine> --define:import.meta.url=undefined
  COMMAND ${CMAKE_COMMAND} -E copy ${worker} ${worker}.txt
  DEPENDS engine ${wrapper}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the worker"
  VERBATIM)
add_custom_target(worker DEPENDS ${worker})

add_custom_command(
  OUTPUT ${package}/index.js ${package}/inline.js ${package}/engine.wasm
  COMMAND ${bundle} index.ts --external:node:fs/promises
  # A bundle that is not a module has no import.meta.
  COMMAND ${bundle} inline.ts --alias:engine-bytes=${wasm} --loader:.wasm=binary --define:import.meta.url=undefined
  COMMAND ${CMAKE_COMMAND} -E copy ${wasm} ${package}
  DEPENDS engine worker ${worker} ${wrapper}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the npm package"
  VERBATIM)

add_custom_command(
  OUTPUT ${package}/types/index.d.ts
  COMMAND ${tools}/tsc --project tsconfig.types.json --outDir ${package}/types
  DEPENDS ${wrapper} tsconfig.types.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Writing the npm package's types"
  VERBATIM)

add_custom_target(npm
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${copied} ${package}
  DEPENDS ${package}/index.js ${package}/types/index.d.ts
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)
