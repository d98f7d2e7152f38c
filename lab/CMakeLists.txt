# Research programs. None is installed, and each is built only on request or for the tests.
set(trained "${CMAKE_CURRENT_SOURCE_DIR}/trained")
include_directories(. "${NEURALENGINE_EXAMPLES_DIR}")

add_subdirectory(isles-trained)
add_subdirectory(studio)
add_subdirectory(lucid)
if(NOT TARGET neuralengine::learning)
  return()
endif()

add_library(lab_common STATIC common/canvas.cpp common/experiment.cpp common/figure.cpp common/stage.cpp)
target_link_libraries(lab_common
  PUBLIC neuralengine::learning neuralengine::host neuralengine_cli11 PRIVATE neuralengine::authoring)
target_compile_definitions(lab_common PUBLIC TRAINED_DIRECTORY="${trained}")

foreach(program isles-text experiments parkour-learned cup-pong-learned memlp)
  add_subdirectory(${program})
endforeach()
