cmake_minimum_required(VERSION 3.25)
if(NOT TARGET neuralengine::host)  # Copied out, it is a project of its own.
  project(console LANGUAGES CXX)
  find_package(neuralengine REQUIRED COMPONENTS host)
endif()

# Snake is made of these too.
add_library(console_machine STATIC assembler.cpp machine.cpp picture.cpp)
target_include_directories(console_machine PUBLIC .)
target_link_libraries(console_machine PUBLIC neuralengine::authoring)

neuralengine_add_game(console SOURCES cartridge.cpp MAIN main.cpp)
target_link_libraries(console_compiler PRIVATE console_machine)
target_link_libraries(console PRIVATE console_machine)
set_source_files_properties(cartridge.cpp PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/sketch.asm"
  COMPILE_DEFINITIONS "SKETCH_PROGRAM=\"${CMAKE_CURRENT_SOURCE_DIR}/sketch.asm\"")
