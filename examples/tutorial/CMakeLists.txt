cmake_minimum_required(VERSION 3.25)
if(NOT TARGET neuralengine::host)  # Copied out, it is a project of its own.
  project(tutorial LANGUAGES CXX)
  find_package(neuralengine REQUIRED COMPONENTS host)
endif()

neuralengine_add_game(counter SOURCES 1_counter.cpp DEMO up 1 up 1 up)
neuralengine_add_game(bounce SOURCES 2_bounce.cpp DEMO 180)
neuralengine_add_game(catch SOURCES 3_catch.cpp DEMO 200 "10 right")
neuralengine_add_game(breakout SOURCES 4_breakout.cpp DEMO serve "18 right" 290)
neuralengine_add_game(lift SOURCES 5_lift.cpp DEMO 370 jump "36 up" 110)
neuralengine_add_game(keeper SOURCES 6_keeper.cpp DEMO "890 autopilot")
neuralengine_add_game(chimes SOURCES 7_chimes.cpp DEMO 63 strike 127 strike 40)
neuralengine_add_game(cave SOURCES 8_cave.cpp ASSETS 8_sheet.png 8_cave.csv DEMO "40 across=1" "24 down=1")
neuralengine_add_game(duel SOURCES 9_duel.cpp DEMO "25 blue_down=1 red_down=-1" blue_fire 20 red_fire 25)
neuralengine_add_game(maze SOURCES 10_maze.cpp DEMO "50 up" "22 turn=-6")

target_link_libraries(keeper_compiler PRIVATE neuralengine::neuralengine)
set(lessons "${CMAKE_CURRENT_SOURCE_DIR}")
set_source_files_properties(6_keeper.cpp PROPERTIES
  OBJECT_DEPENDS "${lessons}/6_landing.json;${lessons}/6_dusk.json"
  COMPILE_DEFINITIONS "LESSON_DIRECTORY=\"${lessons}\"")
