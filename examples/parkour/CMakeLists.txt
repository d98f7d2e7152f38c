cmake_minimum_required(VERSION 3.25)
if(NOT TARGET neuralengine::host)  # Copied out, it is a project of its own.
  project(parkour LANGUAGES CXX)
  find_package(neuralengine REQUIRED COMPONENTS host)
endif()

neuralengine_add_game(parkour SOURCES cartridge.cpp map.cpp rules.cpp picture.cpp
  DEMO "40 right back jump" "22 right jump")
