# Each directory is also a project of its own, which builds against an installed package.
foreach(example console cup-pong dungeon flappy flappy-levels isles parkour platformer pong rocks scenes snake sokoban tutorial)
  add_subdirectory(${example})
endforeach()

# These two hosts are only projects of their own. They are built here too, to land in bin/.
add_executable(embed embed/main.cpp)
target_link_libraries(embed PRIVATE neuralengine::core)
neuralengine_embed_cartridge(embed flappy)

enable_language(C)
add_executable(embed-c embed-c/main.c)
set_target_properties(embed-c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)  # for the sanitizers
target_link_libraries(embed-c PRIVATE neuralengine::c)
