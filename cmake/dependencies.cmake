# Each dependency comes from the system if it is there, and otherwise from a pinned release.
include(FetchContent)

function(neuralengine_have_dependencies result)
  find_package(hwy 1.0 CONFIG QUIET)
  find_package(nlohmann_json 3.11 CONFIG QUIET)
  find_path(NEURALENGINE_STB_DIR stb_image_write.h PATH_SUFFIXES stb)
  if(hwy_FOUND AND nlohmann_json_FOUND AND NEURALENGINE_STB_DIR)
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()

# Downloads PACKAGE and adds its CMake project: static, and built only if something links it.
function(neuralengine_fetch_project package url tag)
  message(STATUS "${package} is not installed: fetching ${tag}")
  # With these, a plain variable of the caller's sets an option, and the host's cache is left alone.
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_DEFAULT_CMP0126 NEW)
  set(BUILD_SHARED_LIBS OFF)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_UNITY_BUILD OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
  get_directory_property(own_options COMPILE_OPTIONS)
  if(PROJECT_IS_TOP_LEVEL)
    set_directory_properties(PROPERTIES COMPILE_OPTIONS "")  # Our warnings are for our code.
  endif()
  FetchContent_Declare(${package} SYSTEM GIT_REPOSITORY ${url} GIT_TAG ${tag} GIT_SHALLOW ON)
  FetchContent_MakeAvailable(${package})
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "${own_options}")
  FetchContent_GetProperties(${package} SOURCE_DIR sources)
  set_property(DIRECTORY "${sources}" PROPERTY EXCLUDE_FROM_ALL ON)
  get_directory_property(targets DIRECTORY "${sources}" BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} PROPERTY NEURALENGINE_FETCHED ${package})
endfunction()

# Downloads PACKAGE, and sets RESULT to its directory. Its own CMake, if it has any, is not run.
function(neuralengine_fetch_sources package url tag result)
  message(STATUS "${package} is not installed: fetching ${tag}")
  set(shallow ON)
  if(tag MATCHES "^[0-9a-f]+$")
    set(shallow OFF)  # A shallow clone reaches only tags and branches.
  endif()
  FetchContent_Declare(${package} GIT_REPOSITORY ${url} GIT_TAG ${tag} GIT_SHALLOW ${shallow}
    SOURCE_SUBDIR no-project-here)
  FetchContent_MakeAvailable(${package})
  FetchContent_GetProperties(${package} SOURCE_DIR sources)
  set(${result} "${sources}" PARENT_SCOPE)
endfunction()

# Arguments after the tag are options of the dependency to turn off if it is fetched.
function(neuralengine_require package version repository tag)
  find_package(${package} ${version} CONFIG QUIET GLOBAL)
  if(NOT ${package}_FOUND)
    foreach(unwanted IN LISTS ARGN)
      set(${unwanted} OFF)
    endforeach()
    neuralengine_fetch_project(${package} https://github.com/${repository}.git ${tag})
  endif()
endfunction()

function(neuralengine_require_stb)
  if(NOT NEURALENGINE_STB_DIR)
    neuralengine_fetch_sources(stb https://github.com/nothings/stb.git
      8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55 sources)
    set(NEURALENGINE_STB_DIR "${sources}" CACHE PATH "" FORCE)
  endif()
endfunction()

# The libraries of the optional parts that can be fetched.
set(neuralengine_CLI11_pin https://github.com/CLIUtils/CLI11.git v2.7.2)
set(neuralengine_Eigen3_pin https://gitlab.com/libeigen/eigen.git 3.4.1)
set(neuralengine_httplib_pin https://github.com/yhirose/cpp-httplib.git v0.20.1)
set(neuralengine_imgui_pin https://github.com/ocornut/imgui.git v1.92.9b)
set(neuralengine_libdeflate_pin https://github.com/ebiggers/libdeflate.git v1.25)
set(neuralengine_SDL2_pin https://github.com/libsdl-org/SDL.git release-2.32.10)
set(neuralengine_xbyak_pin https://github.com/herumi/xbyak.git v7.37.5)
set(neuralengine_xtensor_pin https://github.com/xtensor-stack/xtensor.git 0.27.1)
set(neuralengine_xtl_pin https://github.com/xtensor-stack/xtl.git 0.8.2)

# Fetches one of those, and makes the target neuralengine_fetched::LIBRARY.
function(_neuralengine_fetch_library library)
  set(target neuralengine_fetched::${library})
  set(pin ${library} ${neuralengine_${library}_pin})
  if(library STREQUAL "SDL2")
    set(SDL_SHARED OFF)
    set(SDL_STATIC ON)
    set(SDL_TEST OFF)
    set(SDL2_DISABLE_SDL2MAIN ON)
    set(SDL2_DISABLE_UNINSTALL ON)
    neuralengine_fetch_project(${pin})
    # That target holds only SDL's compiler flags, but would have to be exported with it.
    get_target_property(linked SDL2-static INTERFACE_LINK_LIBRARIES)
    list(FILTER linked EXCLUDE REGEX sdl-build-options)
    set_target_properties(SDL2-static PROPERTIES INTERFACE_LINK_LIBRARIES "${linked}")
    add_library(${target} ALIAS SDL2-static)
  elseif(library STREQUAL "libdeflate")
    foreach(unwanted BUILD_SHARED_LIB BUILD_GZIP DECOMPRESSION_SUPPORT INSTALL)
      set(LIBDEFLATE_${unwanted} OFF)
    endforeach()
    neuralengine_fetch_project(${pin})
    set_target_properties(libdeflate_static PROPERTIES PUBLIC_HEADER "")  # It is not to be installed.
    add_library(${target} ALIAS libdeflate_static)
  elseif(library STREQUAL "imgui")
    neuralengine_fetch_sources(${pin} sources)
    set(files imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
      backends/imgui_impl_opengl2.cpp backends/imgui_impl_sdl2.cpp)
    list(TRANSFORM files PREPEND "${sources}/")
    add_library(neuralengine_imgui STATIC EXCLUDE_FROM_ALL ${files})
    set_target_properties(neuralengine_imgui PROPERTIES NEURALENGINE_FETCHED imgui
      POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_compile_features(neuralengine_imgui PRIVATE cxx_std_11)
    target_compile_options(neuralengine_imgui PRIVATE -w)
    target_include_directories(neuralengine_imgui SYSTEM PUBLIC
      "$<BUILD_INTERFACE:${sources}>" "$<BUILD_INTERFACE:${sources}/backends>")
    target_link_libraries(neuralengine_imgui PRIVATE OpenGL::GL SDL2::SDL2)
    add_library(${target} ALIAS neuralengine_imgui)
  else()
    neuralengine_fetch_sources(${pin} headers)
    if(library STREQUAL "xtensor")
      neuralengine_fetch_sources(xtl ${neuralengine_xtl_pin} xtl_sources)
      set(headers "${headers}/include" "${xtl_sources}/include")
    elseif(library STREQUAL "CLI11")
      set(headers "${headers}/include")
    endif()
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE ${headers})
  endif()
  set(neuralengine_${library}_downloaded "${neuralengine_${library}_pin}" CACHE INTERNAL "")
endfunction()

# Whether LIBRARY is on this machine already, or its repository answers. A download that fails
# would end the configuration.
function(_neuralengine_in_reach library result)
  string(TOUPPER "FETCHCONTENT_SOURCE_DIR_${library}" given_sources)
  set(failure ON)
  if(${given_sources} OR neuralengine_${library}_downloaded STREQUAL neuralengine_${library}_pin)
    set(failure OFF)
  elseif(NOT FETCHCONTENT_FULLY_DISCONNECTED)
    execute_process(COMMAND git ls-remote ${neuralengine_${library}_pin}
      RESULT_VARIABLE failure TIMEOUT 10 OUTPUT_QUIET ERROR_QUIET)
  endif()
  if(failure)
    set(${result} OFF PARENT_SCOPE)
  else()
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()

# neuralengine_provide(ON|AUTO RESULT library...)
#
# Sets RESULT to the targets of the libraries, and RESULT_missing to nothing; or, if one can be
# neither found nor fetched, RESULT to nothing and RESULT_missing to its name. AUTO fetches only
# what NEURALENGINE_FETCH_OPTIONAL allows and is in reach.
function(neuralengine_provide choice result)
  set(${result} "" PARENT_SCOPE)
  set(targets "")
  set(to_fetch "")
  foreach(library IN LISTS ARGN)
    set(target neuralengine_fetched::${library})
    if(NOT TARGET ${target})
      neuralengine_find_library(${library} target)
    endif()
    if(NOT target)
      set(can_fetch OFF)
      if(neuralengine_${library}_pin AND NOT choice STREQUAL "AUTO")
        set(can_fetch ON)
      elseif(neuralengine_${library}_pin AND NEURALENGINE_FETCH_OPTIONAL)
        _neuralengine_in_reach(${library} can_fetch)
      endif()
      if(NOT can_fetch)
        set(${result}_missing ${library} PARENT_SCOPE)
        return()
      endif()
      list(APPEND to_fetch ${library})
      set(target neuralengine_fetched::${library})
    endif()
    list(PREPEND targets ${target})  # A library may use those before it, so it is linked first.
  endforeach()
  foreach(library IN LISTS to_fetch)
    _neuralengine_fetch_library(${library})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
  set(${result}_missing "" PARENT_SCOPE)
endfunction()

# Clang 19 finds two of xtensor 0.24's templates ambiguous.
function(neuralengine_uses_xtensor source)
  find_package(xtensor CONFIG QUIET)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^19"
     AND xtensor_FOUND AND xtensor_VERSION VERSION_LESS 0.26)
    set_source_files_properties(${source} PROPERTIES
      COMPILE_OPTIONS "-fno-relaxed-template-template-args;-Wno-deprecated")
  endif()
endfunction()

# Header-only libraries that TARGET alone needs. Linking them would name them in the package.
function(neuralengine_use_headers target)
  foreach(library IN LISTS ARGN)
    target_include_directories(${target} SYSTEM PRIVATE
      "$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>")
    target_compile_definitions(${target} PRIVATE
      "$<TARGET_PROPERTY:${library},INTERFACE_COMPILE_DEFINITIONS>")
  endforeach()
endfunction()
