cmake_minimum_required(VERSION 3.25)
if(NOT TARGET neuralengine::host)  # Copied out, it is a project of its own.
  project(platformer LANGUAGES CXX)
  find_package(neuralengine REQUIRED COMPONENTS host)
endif()

neuralengine_add_game(platformer SOURCES platformer.cpp
  ASSETS actors.json tiles.png meadow.tmj ruins.tmj summit.tmj
  DEMO "300 autopilot")
