neuralengine_require(benchmark 1.7 google/benchmark v1.7.1
  BENCHMARK_ENABLE_TESTING BENCHMARK_ENABLE_INSTALL)

add_executable(neuralengine_bench boxes.cpp every_neuron.cpp frames.cpp growth.cpp main.cpp)
target_link_libraries(neuralengine_bench PRIVATE
  neuralengine_support neuralengine_heap_meter benchmark::benchmark)
add_dependencies(neuralengine_bench neuralengine_games)
