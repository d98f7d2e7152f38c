add_custom_target(neuralengine_games)

# A game: its cartridge, and a program of its own that plays it and writes a frame.
function(add_game name main)
  neuralengine_add_cartridge(${name} ${ARGN})
  add_dependencies(neuralengine_games ${name}_cartridge)
  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE neuralengine_commands)
  neuralengine_embed_cartridge(${name} ${name})
endfunction()

# DEMO is the play, as in an inputs file, that the lesson's program shows by default.
function(add_lesson number name demo)
  add_game(${name} tutorial/play.cpp tutorial/${number}_${name}.cpp)
  target_compile_definitions(${name} PRIVATE
    LESSON_HEADER="${name}_cart.hpp" LESSON_CARTRIDGE=${name}_cart LESSON_DEMO="${demo}")
endfunction()

add_game(flappy flappy/main.cpp flappy/cartridge.cpp flappy/rules.cpp flappy/picture.cpp)

add_lesson(1 counter [[up\n1\nup\n1\nup]])
add_lesson(2 bounce 180)
add_lesson(3 catch [[200\n10 right]])
add_lesson(4 breakout [[serve\n18 right\n290]])

# The embedding example is a project of its own; it is built here too, to land in bin/.
add_executable(embed embed/main.cpp)
target_link_libraries(embed PRIVATE neuralengine::core)
neuralengine_embed_cartridge(embed flappy)
