# Fonts and icons, made into files that ui/assets.cpp embeds.

set(assets ${PROJECT_BINARY_DIR}/assets)
set(packages ${PROJECT_SOURCE_DIR}/node_modules)
set(asset_files "")

function(forkwise_subset_font name source characters)
  add_custom_command(OUTPUT ${assets}/${name}.ttf
    COMMAND ${FORKWISE_PREFIX}/bin/pyftsubset ${source} --unicodes=${characters} --output-file=${assets}/${name}.ttf
            --layout-features= --no-hinting --drop-tables+=GSUB,GPOS,GDEF,STAT,gasp --notdef-outline
    DEPENDS ${source} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} ${ARGN} VERBATIM)
  set(asset_files ${asset_files} ${assets}/${name}.ttf PARENT_SCOPE)
endfunction()

# The page leaves other scripts to the browser's fonts, which keeps them out of the first download.
set(characters "20-7E,A0-FF,2013,2014,2018,2019,201C,201D,2022,2026,2039,203A,20AC,2190-2193,2212,2248,2264,2265")
if(NOT EMSCRIPTEN)
  string(APPEND characters ",100-24F,300-52F,1E00-1EFF,2000-22FF,FFFD")
endif()
forkwise_subset_font(regular ${packages}/@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf ${characters})
forkwise_subset_font(bold ${packages}/@expo-google-fonts/inter/600SemiBold/Inter_600SemiBold.ttf ${characters})

set(icon_list ${PROJECT_SOURCE_DIR}/ui/icons.txt)
file(STRINGS ${icon_list} icons)
file(READ ${packages}/lucide-static/font/codepoints.json codepoints)
foreach(icon IN LISTS icons)
  string(JSON code GET ${codepoints} ${icon})
  math(EXPR code ${code} OUTPUT_FORMAT HEXADECIMAL)
  string(MAKE_C_IDENTIFIER ${icon} identifier)
  string(APPEND enumerators "${identifier} = ${code},\n")
  string(APPEND icon_codes "${code},")
endforeach()
file(CONFIGURE OUTPUT ${assets}/icons.def CONTENT "${enumerators}")
forkwise_subset_font(icons ${packages}/lucide-static/font/lucide.ttf ${icon_codes} ${icon_list})

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${icon_list})
