# What the gallery says of each example, and for the desktop program their whole files.

set(example_list ${PROJECT_SOURCE_DIR}/public/examples/gallery.txt)
file(STRINGS ${example_list} examples)
set(FORKWISE_EXAMPLE_FILES "")
foreach(example IN LISTS examples)
  set(path ${PROJECT_SOURCE_DIR}/public/examples/${example})
  list(APPEND FORKWISE_EXAMPLE_FILES ${path})
  file(READ ${path} workbook)
  string(JSON title GET "${workbook}" title)
  string(JSON description GET "${workbook}" description)
  string(JSON kind GET "${workbook}" models 0 kind)
  string(APPEND cards "{\"${example}\", \"${kind}\", R\"text(${title})text\", R\"text(${description})text\"},\n")
  string(APPEND files "if (name == \"${example}\") {\n"
    "  static constexpr unsigned char bytes[] = {  // NOLINT(modernize-avoid-c-arrays)\n#embed \"${path}\"\n  };\n"
    "  return {reinterpret_cast<const char*>(bytes), sizeof bytes};\n}\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/assets/examples.def CONTENT "@cards@" @ONLY)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/assets/example_files.def CONTENT "@files@" @ONLY)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example_list} ${FORKWISE_EXAMPLE_FILES})
