cmake_minimum_required(VERSION 3.25)
if(NOT TARGET neuralengine::host)  # Copied out, it is a project of its own.
  project(flappy-levels LANGUAGES CXX)
  find_package(neuralengine REQUIRED COMPONENTS host)
  add_subdirectory("${NEURALENGINE_EXAMPLES_DIR}/flappy" flappy EXCLUDE_FROM_ALL)
endif()

neuralengine_add_game(flappy-levels SOURCES cartridge.cpp DEMO next 1 next)
target_link_libraries(flappy-levels_compiler PRIVATE flappy_game)
