cmake_minimum_required(VERSION 3.25)
if(NOT TARGET neuralengine::host)  # Copied out, it is a project of its own.
  project(flappy LANGUAGES CXX)
  find_package(neuralengine REQUIRED COMPONENTS host)
endif()

# Flappy Levels is made of these too.
add_library(flappy_game STATIC rules.cpp picture.cpp)
target_include_directories(flappy_game PUBLIC .)
target_link_libraries(flappy_game PUBLIC neuralengine::authoring)

neuralengine_add_game(flappy SOURCES cartridge.cpp MAIN main.cpp)
target_link_libraries(flappy_compiler PRIVATE flappy_game)
