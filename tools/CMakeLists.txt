add_executable(neuralengine_command
  bench.cpp check.cpp export.cpp gallery.cpp import.cpp info.cpp main.cpp new.cpp play.cpp prove.cpp render.cpp
  rollout.cpp run.cpp scene.cpp solve.cpp)
add_executable(neuralengine::command ALIAS neuralengine_command)
set_target_properties(neuralengine_command PROPERTIES OUTPUT_NAME neuralengine EXPORT_NAME command)
neuralengine_embed_files(neuralengine_command
  template/CMakeLists.txt.in template/README.md.in template/game.cpp template/game_test.cpp)
target_link_libraries(neuralengine_command PRIVATE
  neuralengine::host neuralengine::authoring neuralengine_cli11 nlohmann_json::nlohmann_json)
neuralengine_link_parts(neuralengine_command onnx prove)
target_compile_definitions(neuralengine_command PRIVATE NEURALENGINE_VERSION="${PROJECT_VERSION}")
neuralengine_use_utf8(neuralengine_command)
