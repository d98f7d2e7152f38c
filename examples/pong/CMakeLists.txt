cmake_minimum_required(VERSION 3.25)
if(NOT TARGET neuralengine::host)  # Copied out, it is a project of its own.
  project(pong LANGUAGES CXX)
  find_package(neuralengine REQUIRED COMPONENTS host)
endif()

neuralengine_add_game(pong SOURCES cartridge.cpp rules.cpp picture.cpp DEMO "1420 autopilot")
