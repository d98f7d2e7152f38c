cmake_minimum_required(VERSION 3.25)
if(NOT TARGET neuralengine::host)  # Copied out, it is a project of its own.
  project(isles LANGUAGES CXX)
  find_package(neuralengine REQUIRED COMPONENTS host)
endif()

# The lab's variants of Isles are made of these too.
add_library(isles_game STATIC rules.cpp picture.cpp)
target_include_directories(isles_game PUBLIC .)
target_link_libraries(isles_game PUBLIC neuralengine::authoring)

neuralengine_add_game(isles SOURCES cartridge.cpp DEMO "108 autopilot")
target_link_libraries(isles_compiler PRIVATE isles_game)
