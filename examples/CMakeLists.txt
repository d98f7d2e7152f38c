# A game: its cartridge, and a program of its own that plays it and writes a frame.
function(add_game name)
  list(TRANSFORM ARGN PREPEND ${name}/)
  neuralengine_add_cartridge(${name} ${ARGN})
  add_executable(${name} ${name}/main.cpp)
  target_link_libraries(${name} PRIVATE neuralengine_commands)
  neuralengine_embed_cartridge(${name} ${name})
endfunction()

add_game(flappy cartridge.cpp rules.cpp picture.cpp)
