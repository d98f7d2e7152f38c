cmake_minimum_required(VERSION 3.25)
if(NOT TARGET neuralengine::host)  # Copied out, it is a project of its own.
  project(snake LANGUAGES CXX)
  find_package(neuralengine REQUIRED COMPONENTS host)
  add_subdirectory("${NEURALENGINE_EXAMPLES_DIR}/console" console EXCLUDE_FROM_ALL)
endif()

neuralengine_add_game(snake SOURCES cartridge.cpp MAIN main.cpp)
target_link_libraries(snake_compiler PRIVATE console_machine)
set_source_files_properties(cartridge.cpp PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/snake.asm"
  COMPILE_DEFINITIONS "SNAKE_PROGRAM=\"${CMAKE_CURRENT_SOURCE_DIR}/snake.asm\"")
