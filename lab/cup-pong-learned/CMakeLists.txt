add_library(cup_pong_learned STATIC
  arc.cpp ballistics.cpp decoder.cpp dynamics.cpp games.cpp simulation.cpp table.cpp thrower.cpp)
target_link_libraries(cup_pong_learned PUBLIC neuralengine::learning)

add_executable(cup-pong-learned
  bench.cpp main.cpp play.cpp train_arc.cpp train_decoder.cpp train_dynamics.cpp)
target_link_libraries(cup-pong-learned PRIVATE cup_pong_learned lab_common)
neuralengine_embed_cartridge(cup-pong-learned cup-pong)
