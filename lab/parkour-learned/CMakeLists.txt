add_library(parkour_learned STATIC model.cpp platforms.cpp recording.cpp rollouts.cpp world.cpp)
target_link_libraries(parkour_learned PUBLIC neuralengine::learning)

add_executable(parkour-learned bench.cpp labels.cpp main.cpp play.cpp practice.cpp selection.cpp
  soap.cpp symmetric.cpp training.cpp wiring.cpp)
target_link_libraries(parkour-learned PRIVATE parkour_learned lab_common)
neuralengine_embed_cartridge(parkour-learned parkour)
