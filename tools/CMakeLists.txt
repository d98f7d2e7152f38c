neuralengine_require(CLI11 2.1 CLIUtils/CLI11 v2.7.2)

# Shared by the command and by each game's own program.
add_library(neuralengine_commands STATIC
  backend.cpp bench.cpp command_line.cpp export.cpp frame_sequence.cpp gallery.cpp info.cpp new.cpp
  npy.cpp onnx.cpp play.cpp play_options.cpp prove.cpp render.cpp rollout.cpp run.cpp scene.cpp)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
neuralengine_embed_files(neuralengine_commands
  template/CMakeLists.txt.in template/README.md.in template/game.cpp template/game_test.cpp)
# The player's options are plain data, which a build with no player has too.
target_include_directories(neuralengine_commands PUBLIC . ../src/player/include)
target_link_libraries(neuralengine_commands
  PUBLIC neuralengine::neuralengine PRIVATE neuralengine::authoring CLI11::CLI11)
target_compile_definitions(neuralengine_commands PRIVATE NEURALENGINE_VERSION="${PROJECT_VERSION}")

foreach(part IN LISTS neuralengine_parts)
  if(TARGET neuralengine::${part})
    string(TOUPPER "NEURALENGINE_HAS_${part}" has_part)
    target_link_libraries(neuralengine_commands PRIVATE neuralengine::${part})
    target_compile_definitions(neuralengine_commands PRIVATE ${has_part})
  endif()
endforeach()

neuralengine_provide(AUTO xtensor_target xtensor)
if(xtensor_target)
  target_link_libraries(neuralengine_commands PRIVATE ${xtensor_target})
  set_source_files_properties(npy.cpp PROPERTIES COMPILE_DEFINITIONS NEURALENGINE_HAS_XTENSOR)
  neuralengine_uses_xtensor(npy.cpp)
endif()

add_executable(neuralengine_command main.cpp)
add_executable(neuralengine::command ALIAS neuralengine_command)
set_target_properties(neuralengine_command PROPERTIES OUTPUT_NAME neuralengine EXPORT_NAME command)
target_link_libraries(neuralengine_command PRIVATE neuralengine_commands)
neuralengine_use_utf8(neuralengine_command)
