add_custom_target(neuralengine_games)

# A game: its cartridge, and a program of its own that plays it and writes a frame.
function(add_game name main)
  neuralengine_add_cartridge(${name} ${ARGN})
  add_dependencies(neuralengine_games ${name}_cartridge)
  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE neuralengine_commands)
  neuralengine_embed_cartridge(${name} ${name})
  neuralengine_use_utf8(${name})
endfunction()

# A program that shows the cartridge NAME after DEMO, which is play as in an inputs file.
function(show_demo name demo)
  string(MAKE_C_IDENTIFIER "${name}_cart" symbol)
  target_compile_definitions(${name} PRIVATE
    GAME_HEADER="${symbol}.hpp" GAME_CARTRIDGE=${symbol} GAME_DEMO="${demo}")
endfunction()

function(add_lesson number name demo)
  add_game(${name} play.cpp tutorial/${number}_${name}.cpp)
  show_demo(${name} "${demo}")
endfunction()

function(add_scene name demo)
  set(file "${PROJECT_BINARY_DIR}/cartridges/${name}.cart")
  set(program "${CMAKE_CURRENT_SOURCE_DIR}/scenes/${name}.scene")
  add_custom_command(OUTPUT "${file}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${PROJECT_BINARY_DIR}/cartridges"
    COMMAND neuralengine_command scene "${program}" -o "${file}"
    DEPENDS neuralengine_command "${program}" VERBATIM)
  add_executable(${name} play.cpp)
  target_link_libraries(${name} PRIVATE neuralengine_commands)
  neuralengine_embed_cartridge(${name} ${name} "${file}")
  neuralengine_use_utf8(${name})
  show_demo(${name} "${demo}")
  add_dependencies(neuralengine_games ${name})
endfunction()

add_library(flappy_game OBJECT flappy/rules.cpp flappy/picture.cpp)
target_link_libraries(flappy_game PUBLIC neuralengine::authoring)
add_game(flappy flappy/main.cpp flappy/cartridge.cpp)
add_game(flappy-levels play.cpp flappy-levels/cartridge.cpp)
show_demo(flappy-levels [[next\n1\nnext]])
foreach(user flappy_compiler flappy-levels_compiler)
  target_link_libraries(${user} PRIVATE flappy_game)
endforeach()
add_library(isles_game STATIC isles/rules.cpp isles/picture.cpp isles-text/weather.cpp)
target_include_directories(isles_game PUBLIC .)
target_link_libraries(isles_game PUBLIC neuralengine::authoring)
add_game(isles isles/main.cpp isles/cartridge.cpp)
target_link_libraries(isles_compiler PRIVATE isles_game)

# A game of Isles whose compiler has the file WEIGHTS of trained/ as a header.
function(add_trained_isles name main compiler weights)
  add_game(${name} ${main} ${compiler})
  target_link_libraries(${name}_compiler PRIVATE isles_game neuralengine::neuralengine)
  neuralengine_embed_files(${name}_compiler trained/${weights})
  show_demo(${name} "108 autopilot")
endfunction()

add_trained_isles(isles-fitted play.cpp isles-trained/fitted.cpp fitted.json)
add_trained_isles(isles-designed play.cpp isles-trained/designed.cpp designed.json)
add_trained_isles(isles-sunset isles-trained/look_main.cpp isles-trained/look.cpp sunset.json)
add_trained_isles(isles-glacier isles-trained/look_main.cpp isles-trained/look.cpp glacier.json)
foreach(look sunset glacier)
  target_compile_definitions(isles-${look}_compiler PRIVATE
    LOOK_NAME="${look}" LOOK_HEADER="${look}_json.hpp" LOOK_JSON=${look}_json)
  target_compile_definitions(isles-${look} PRIVATE GAME_NAME="isles-${look}")
  neuralengine_embed_cartridge(isles-${look} isles)
endforeach()
neuralengine_embed_cartridge(isles-sunset isles-glacier)
neuralengine_embed_cartridge(isles-glacier isles-sunset)

add_game(pong pong/main.cpp pong/cartridge.cpp pong/rules.cpp pong/picture.cpp)
add_game(cup-pong cup-pong/main.cpp cup-pong/cartridge.cpp cup-pong/rules.cpp cup-pong/picture.cpp)
add_game(parkour parkour/main.cpp parkour/cartridge.cpp parkour/map.cpp parkour/rules.cpp
  parkour/picture.cpp)
add_game(sokoban play.cpp sokoban/sokoban.cpp)
show_demo(sokoban [[up\nleft]])

add_library(console_machine STATIC console/assembler.cpp console/machine.cpp console/picture.cpp)
target_include_directories(console_machine PUBLIC .)
target_link_libraries(console_machine PUBLIC neuralengine::authoring)
add_game(console console/main.cpp console/cartridge.cpp)
add_game(snake snake/main.cpp snake/cartridge.cpp)
foreach(user console console_compiler snake_compiler)
  target_link_libraries(${user} PRIVATE console_machine)
endforeach()
set_source_files_properties(snake/cartridge.cpp PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/snake/snake.asm"
  COMPILE_DEFINITIONS "SNAKE_PROGRAM=\"${CMAKE_CURRENT_SOURCE_DIR}/snake/snake.asm\"")

add_lesson(1 counter [[up\n1\nup\n1\nup]])
add_lesson(2 bounce 180)
add_lesson(3 catch [[200\n10 right]])
add_lesson(4 breakout [[serve\n18 right\n290]])
add_lesson(5 lift [[370\njump\n36 up\n110]])
add_lesson(6 keeper [[890 autopilot]])
target_link_libraries(keeper_compiler PRIVATE neuralengine::neuralengine)
set(lessons "${CMAKE_CURRENT_SOURCE_DIR}/tutorial")
set_source_files_properties(tutorial/6_keeper.cpp PROPERTIES
  OBJECT_DEPENDS "${lessons}/6_landing.json;${lessons}/6_dusk.json"
  COMPILE_DEFINITIONS "LESSON_DIRECTORY=\"${lessons}\"")

add_scene(arch [[30 up right\n12 jump]])
add_scene(stairs [[50 up right jump]])
add_scene(tree [[20 up right]])
add_scene(zorblatt [[20 up right]])

if(TARGET neuralengine::learning)
  add_library(isles_reader STATIC isles-text/reader.cpp)
  target_include_directories(isles_reader PUBLIC .)
  target_link_libraries(isles_reader PUBLIC neuralengine::learning)
  add_trained_isles(isles-text isles-text/main.cpp isles-text/cartridge.cpp weather.json)
  target_link_libraries(isles-text PRIVATE isles_reader)
  neuralengine_embed_files(isles-text trained/words.checkpoint)
  add_subdirectory(lab)
  add_subdirectory(parkour-learned)
  add_subdirectory(cup-pong-learned)
  add_subdirectory(memlp)
endif()

# The embedding example is a project of its own; it is built here too, to land in bin/.
add_executable(embed embed/main.cpp)
target_link_libraries(embed PRIVATE neuralengine::core)
neuralengine_embed_cartridge(embed flappy)
