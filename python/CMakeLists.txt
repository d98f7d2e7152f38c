# The compiled half of the Python package. pip installs it, with the games, beside python/neuralengine.
# The whole package is also laid out in the build directory's python/, for the checks to import.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

set(package "${PROJECT_BINARY_DIR}/python/neuralengine")
nanobind_add_module(_core NB_STATIC NB_SUPPRESS_WARNINGS NOMINSIZE
  bindings/cartridge.cpp bindings/environment.cpp bindings/module.cpp bindings/network.cpp
  bindings/questions.cpp bindings/recorder.cpp bindings/signals.cpp bindings/worlds.cpp)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF COMPILE_OPTIONS
  "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-strict-aliasing;-ffunction-sections;-fdata-sections>")
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY "$<1:${package}>")
target_include_directories(_core PRIVATE ../src)
target_link_libraries(_core PRIVATE neuralengine::neuralengine neuralengine::authoring)
neuralengine_use_headers(_core nlohmann_json::nlohmann_json)
neuralengine_link_parts(_core jit onnx prove)
if(NOT TARGET neuralengine::prove)
  message(WARNING "Z3 is not installed, so the package will check and solve, but not prove: see docs/python.md")
endif()
if(NOT TARGET neuralengine::onnx)
  message(WARNING "ONNX is not installed, so with_policy will take only networks as JSON: see docs/python.md")
endif()

nanobind_add_stub(_core_stub MODULE _core OUTPUT "${package}/_core.pyi" PYTHON_PATH "${package}" DEPENDS _core)
add_custom_target(neuralengine_python ALL DEPENDS "${package}/_core.pyi")

# A scene is shipped as its program, which spares the package the command that compiles it.
get_property(names GLOBAL PROPERTY NEURALENGINE_GAMES)
set(games "")
foreach(name IN LISTS names)
  set(scene "${PROJECT_SOURCE_DIR}/examples/scenes/${name}.scene")
  if(EXISTS "${scene}")
    list(APPEND games "${scene}")
  else()
    list(APPEND games "${PROJECT_BINARY_DIR}/cartridges/${name}.cart")
    add_dependencies(neuralengine_python ${name}_cartridge)
  endif()
endforeach()

if(SKBUILD)
  install(TARGETS _core DESTINATION neuralengine COMPONENT python)
  install(FILES "${package}/_core.pyi" DESTINATION neuralengine COMPONENT python)
  install(FILES ${games} DESTINATION neuralengine/games COMPONENT python)
else()
  add_custom_command(TARGET neuralengine_python POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${package}/games"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${games} "${package}/games"
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/neuralengine" "${package}" VERBATIM)
endif()
