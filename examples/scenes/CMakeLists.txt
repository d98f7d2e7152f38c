cmake_minimum_required(VERSION 3.25)
if(NOT TARGET neuralengine::host)  # Copied out, it is a project of its own.
  project(scenes LANGUAGES CXX)
  find_package(neuralengine REQUIRED COMPONENTS host)
endif()

neuralengine_add_game(arch SCENE arch.scene DEMO "30 up right" "12 jump")
neuralengine_add_game(stairs SCENE stairs.scene DEMO "50 up right jump")
neuralengine_add_game(tree SCENE tree.scene DEMO "20 up right")
neuralengine_add_game(zorblatt SCENE zorblatt.scene DEMO "20 up right")
