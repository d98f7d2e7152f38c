cmake_minimum_required(VERSION 3.25)
if(NOT TARGET neuralengine::host)  # Copied out, it is a project of its own.
  project(dungeon LANGUAGES CXX)
  find_package(neuralengine REQUIRED COMPONENTS host)
endif()

neuralengine_add_game(dungeon SOURCES cartridge.cpp picture.cpp rules.cpp DEMO "190 autopilot")
