# A project of its own, with Flappy inside. Keep whichever of the three routes suits you.
cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

if(NEURALENGINE_SOURCE)
  add_subdirectory("${NEURALENGINE_SOURCE}" neuralengine)
elseif(NEURALENGINE_GIT)
  include(FetchContent)
  FetchContent_Declare(neuralengine GIT_REPOSITORY "${NEURALENGINE_GIT}" GIT_TAG main)
  FetchContent_MakeAvailable(neuralengine)
else()
  find_package(neuralengine REQUIRED)
endif()

set(flappy "${NEURALENGINE_EXAMPLES_DIR}/flappy")
neuralengine_add_cartridge(flappy
  "${flappy}/cartridge.cpp" "${flappy}/rules.cpp" "${flappy}/picture.cpp")

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE neuralengine::core)
neuralengine_embed_cartridge(embed flappy)
