# neuralengine_add_cartridge(NAME source... [ASSETS file...])
#
# Builds the sources, whose main() calls neuralengine::write_cartridge, and runs them to make
# cartridges/NAME.cart in the build directory. The target NAME_cartridge stands for that file.
# With ASSETS they link neuralengine::assets, and run in the current source directory. The cartridge is
# made again when one of those files changes, or any other that a loader has read.
function(neuralengine_add_cartridge name)
  cmake_parse_arguments(PARSE_ARGV 1 cartridge "" "" ASSETS)
  add_executable(${name}_compiler ${cartridge_UNPARSED_ARGUMENTS})
  target_link_libraries(${name}_compiler PRIVATE neuralengine::authoring)
  neuralengine_use_utf8(${name}_compiler)
  if(NOT "ASSETS" IN_LIST ARGN)
    _neuralengine_make_cartridge(${name} COMMAND ${name}_compiler DEPENDS ${name}_compiler)
    return()
  elseif(NOT TARGET neuralengine::assets)
    message(FATAL_ERROR "ASSETS needs neuralengine::assets: build Neural Engine with NEURALENGINE_FULL=ON.")
  endif()
  target_link_libraries(${name}_compiler PRIVATE neuralengine::assets)
  set(assets "")
  foreach(asset IN LISTS cartridge_ASSETS)
    get_filename_component(asset "${asset}" ABSOLUTE)
    list(APPEND assets "${asset}")
  endforeach()
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${name}.assets.d")
  _neuralengine_make_cartridge(${name} COMMAND ${name}_compiler --depfile "${depfile}"
    DEPENDS ${name}_compiler ${assets}
    OPTIONS DEPFILE "${depfile}" WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

# neuralengine_add_game(NAME (SOURCES source... [ASSETS file...] | SCENE file.scene) [MAIN source | DEMO text])
#
# Makes the cartridge NAME, from C++ as above or from a scene program, and the program NAME, which
# has it embedded and links neuralengine::host. Unless MAIN is given, that program only calls
# host::game_main, and its demonstration is DEMO: the lines of an inputs file, as separate arguments.
function(neuralengine_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "" "SCENE;MAIN" "SOURCES;ASSETS;DEMO")
  if(NOT TARGET neuralengine::host)
    message(FATAL_ERROR "neuralengine_add_game needs neuralengine::host. From a package, write "
                        "find_package(neuralengine REQUIRED COMPONENTS host).")
  elseif(game_UNPARSED_ARGUMENTS OR NOT (game_SOURCES OR game_SCENE))
    message(FATAL_ERROR "neuralengine_add_game(${name}) takes SOURCES or SCENE, and MAIN or DEMO.")
  elseif(game_SCENE AND NOT TARGET neuralengine::command)
    message(FATAL_ERROR "A SCENE is compiled by the command: build Neural Engine with NEURALENGINE_TOOLS=ON.")
  elseif(game_SCENE)
    get_filename_component(scene "${game_SCENE}" ABSOLUTE)
    _neuralengine_make_cartridge(${name} COMMAND neuralengine::command scene "${scene}" -o
      DEPENDS neuralengine::command "${scene}")
  elseif("ASSETS" IN_LIST ARGN)
    neuralengine_add_cartridge(${name} ${game_SOURCES} ASSETS ${game_ASSETS})
  else()
    neuralengine_add_cartridge(${name} ${game_SOURCES})
  endif()
  if(NOT game_MAIN)
    string(MAKE_C_IDENTIFIER "${name}_cart" symbol)
    list(JOIN game_DEMO "\n" demo)
    string(HEX "${demo}" demo)
    string(REGEX REPLACE "(..)" "\\\\x\\1" demo "${demo}")
    set(game_MAIN "${CMAKE_CURRENT_BINARY_DIR}/${name}_embedded/main.cpp")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/game_main.cpp.in" "${game_MAIN}" @ONLY)
  endif()
  add_executable(${name} "${game_MAIN}")
  target_link_libraries(${name} PRIVATE neuralengine::host)
  neuralengine_embed_cartridge(${name} ${name})
  neuralengine_use_utf8(${name})
  set_property(GLOBAL APPEND PROPERTY NEURALENGINE_GAMES ${name})
endfunction()

# neuralengine_embed_cartridge(TARGET NAME [file.cart])
#
# Gives TARGET the header "NAME_cart.hpp", which holds the cartridge as the bytes NAME_cart.
# Without a file, NAME is a cartridge from neuralengine_add_cartridge. In both names, whatever
# cannot be part of a C++ identifier becomes an underscore.
function(neuralengine_embed_cartridge target name)
  if(ARGC GREATER 2)
    get_filename_component(file "${ARGV2}" ABSOLUTE)
  elseif(TARGET ${name}_cartridge)
    get_target_property(file ${name}_cartridge NEURALENGINE_FILE)
    add_dependencies(${target} ${name}_cartridge)
  else()
    message(FATAL_ERROR "There is no cartridge \"${name}\": call neuralengine_add_cartridge "
                        "first, or give the path of a .cart file.")
  endif()
  string(MAKE_C_IDENTIFIER "${name}_cart" symbol)
  _neuralengine_embed(${target} ${symbol} "${file}" -DIS_CARTRIDGE=ON)
endfunction()

# neuralengine_use_utf8(PROGRAM)
#
# On Windows, gives PROGRAM a manifest that makes its arguments and file names UTF-8, as they are
# elsewhere. Without it they are in one code page, which cannot spell every name.
function(neuralengine_use_utf8 program)
  if(MINGW)  # Its linker takes a manifest only as a resource.
    target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.rc")
  elseif(WIN32)
    target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.manifest")
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    set(do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)  # of codecvt<wchar_t, char, int>
    set(source "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8_paths.cpp")
    set_source_files_properties("${source}" TARGET_DIRECTORY ${program} PROPERTIES
      COMPILE_DEFINITIONS NEURALENGINE_WRAPPED_DO_IN=__wrap_${do_in})
    target_sources(${program} PRIVATE "${source}")
    target_link_options(${program} PRIVATE "LINKER:--wrap=${do_in}")
  endif()
endfunction()

# COMMAND is given the path of the file to write as its last argument.
function(_neuralengine_make_cartridge name)
  cmake_parse_arguments(PARSE_ARGV 1 make "" "" "COMMAND;DEPENDS;OPTIONS")
  set(file "${PROJECT_BINARY_DIR}/cartridges/${name}.cart")
  add_custom_command(OUTPUT "${file}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${PROJECT_BINARY_DIR}/cartridges"
    COMMAND ${make_COMMAND} "${file}" ${make_OPTIONS}
    DEPENDS ${make_DEPENDS} COMMENT "Compiling ${name} to weights" VERBATIM)
  add_custom_target(${name}_cartridge ALL DEPENDS "${file}")
  set_target_properties(${name}_cartridge PROPERTIES NEURALENGINE_FILE "${file}")
endfunction()

function(_neuralengine_embed target symbol file)
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bytes_to_header.cmake")
  add_custom_command(OUTPUT "${directory}/${symbol}.hpp"
    COMMAND "${CMAKE_COMMAND}" "-DINPUT=${file}" "-DSYMBOL=${symbol}" ${ARGN}
            "-DOUTPUT=${directory}/${symbol}.hpp" -P "${script}"
    DEPENDS "${file}" "${script}" COMMENT "Embedding ${symbol}" VERBATIM)
  target_sources(${target} PRIVATE "${directory}/${symbol}.hpp")
  target_include_directories(${target} SYSTEM PRIVATE "${directory}")
endfunction()
