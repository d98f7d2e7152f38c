neuralengine_require(CLI11 2.1 CLIUtils/CLI11 v2.1.2)

# Shared by the command and by each game's own program.
add_library(neuralengine_commands STATIC
  bench.cpp command_line.cpp export.cpp info.cpp play.cpp render.cpp run.cpp scene.cpp)
target_include_directories(neuralengine_commands PUBLIC .)
target_link_libraries(neuralengine_commands
  PUBLIC neuralengine::neuralengine PRIVATE neuralengine::authoring CLI11::CLI11)
target_compile_definitions(neuralengine_commands PRIVATE NEURALENGINE_VERSION="${PROJECT_VERSION}")

add_executable(neuralengine_command main.cpp)
set_target_properties(neuralengine_command PROPERTIES OUTPUT_NAME neuralengine)
target_link_libraries(neuralengine_command PRIVATE neuralengine_commands)
