neuralengine_require(hwy 1.0 google/highway 1.0.3
  HWY_ENABLE_TESTS HWY_ENABLE_EXAMPLES HWY_ENABLE_CONTRIB)
neuralengine_require(nlohmann_json 3.11 nlohmann/json v3.11.2)
neuralengine_require_stb()
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()

add_library(neuralengine_full STATIC
  io/bare_network.cpp
  io/inputs_file.cpp
  io/json_reader.cpp
  io/json_writer.cpp
  io/png.cpp
  kernels/kernels.cpp)
neuralengine_publish(neuralengine_full neuralengine include)
set_target_properties(neuralengine_full PROPERTIES OUTPUT_NAME neuralengine)
target_include_directories(neuralengine_full PRIVATE .)
target_include_directories(neuralengine_full SYSTEM PRIVATE "${NEURALENGINE_STB_DIR}")
target_link_libraries(neuralengine_full
  PUBLIC neuralengine::core
  PRIVATE hwy::hwy $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(NOT MSVC)
  target_compile_options(neuralengine_full PRIVATE -fexceptions)
endif()
