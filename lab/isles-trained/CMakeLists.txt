neuralengine_add_game(isles-fitted SOURCES fitted.cpp DEMO "108 autopilot")
neuralengine_add_game(isles-designed SOURCES designed.cpp DEMO "108 autopilot")
neuralengine_add_game(isles-sunset SOURCES look.cpp MAIN look_main.cpp)
neuralengine_add_game(isles-glacier SOURCES look.cpp MAIN look_main.cpp)

foreach(variant fitted designed sunset glacier)
  target_link_libraries(isles-${variant}_compiler PRIVATE isles_game neuralengine::neuralengine)
  neuralengine_embed_files(isles-${variant}_compiler ../trained/${variant}.json)
endforeach()
foreach(look sunset glacier)
  target_compile_definitions(isles-${look}_compiler PRIVATE
    LOOK_NAME="${look}" LOOK_HEADER="${look}_json.hpp" LOOK_JSON=${look}_json)
  target_compile_definitions(isles-${look} PRIVATE
    GAME_NAME="isles-${look}" GAME_CARTRIDGE=isles_${look}_cart)
  neuralengine_embed_cartridge(isles-${look} isles)
endforeach()
neuralengine_embed_cartridge(isles-sunset isles-glacier)
neuralengine_embed_cartridge(isles-glacier isles-sunset)
