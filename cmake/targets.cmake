# Makes TARGET the library neuralengine::NAME, with its headers in the directory HEADERS.
function(neuralengine_publish target name headers)
  add_library(neuralengine::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  set(scope INTERFACE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    set(scope PUBLIC)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_include_directories(${target} ${scope}
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${headers}>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  if(NEURALENGINE_INSTALL)
    install(DIRECTORY "${headers}/" TYPE INCLUDE)
  endif()
endfunction()

# Offers the option NEURALENGINE_<PART>. Sets RESULT to the targets of the libraries after it, or to
# nothing if PART is left out. AUTO is asked anew each time, so installing them later is enough.
function(neuralengine_choose_part part result)
  string(TOUPPER "NEURALENGINE_${part}" choice)
  set(${choice} AUTO CACHE STRING "Build neuralengine::${part}: ON, OFF, or AUTO if it can be")
  set(targets "")
  if(${choice})
    neuralengine_provide(${${choice}} targets ${ARGN})
    if(NOT targets AND ${choice} STREQUAL "AUTO")
      message(STATUS "neuralengine::${part} is left out: ${targets_missing} is not installed")
    elseif(NOT targets)
      message(FATAL_ERROR "${choice} is on, but ${targets_missing} is not installed: "
                          "see docs/embedding.md")
    endif()
  endif()
  set(${result} "${targets}" PARENT_SCOPE)
endfunction()

# Makes the optional library neuralengine::PART from these sources, unless it is left out.
function(neuralengine_add_part part)
  neuralengine_choose_part(${part} libraries ${neuralengine_${part}_libraries})
  if(NOT libraries)
    return()
  endif()
  list(TRANSFORM ARGN PREPEND "${part}/")
  add_library(neuralengine_${part} STATIC ${ARGN})
  neuralengine_publish(neuralengine_${part} ${part} ${part}/include)
  target_link_libraries(neuralengine_${part} PUBLIC neuralengine::neuralengine PRIVATE ${libraries})
  if(NOT MSVC)
    target_compile_options(neuralengine_${part} PRIVATE -fexceptions)
  endif()
endfunction()

# On Windows, GCC spills AVX registers to a stack that it does not align for them (GCC bug 54412).
function(neuralengine_uses_avx target)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endfunction()

# Gives TARGET a header for each file: "page.css" becomes the bytes page_css in "page_css.hpp".
function(neuralengine_embed_files target)
  foreach(path IN LISTS ARGN)
    get_filename_component(name "${path}" NAME)
    string(MAKE_C_IDENTIFIER "${name}" symbol)
    _neuralengine_embed(${target} ${symbol} "${CMAKE_CURRENT_SOURCE_DIR}/${path}")
  endforeach()
endfunction()
