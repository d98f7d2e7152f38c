neuralengine_require(benchmark 1.7 google/benchmark v1.9.5
  BENCHMARK_ENABLE_WERROR BENCHMARK_ENABLE_TESTING BENCHMARK_ENABLE_INSTALL)

add_executable(neuralengine_bench
  boxes.cpp every_neuron.cpp first_person.cpp frames.cpp growth.cpp main.cpp questions.cpp
  small_frames.cpp straight_line.cpp ticks.cpp)
target_compile_definitions(neuralengine_bench PRIVATE NEURALENGINE_COMPILER="${CMAKE_CXX_COMPILER}"
  NEURALENGINE_BENCH_DIRECTORY="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(neuralengine_bench PRIVATE
  neuralengine_support neuralengine_heap_meter benchmark::benchmark ${CMAKE_DL_LIBS})
add_dependencies(neuralengine_bench neuralengine_games)

add_executable(stock_png stock_png.cpp)
target_link_libraries(stock_png PRIVATE neuralengine::neuralengine)
target_include_directories(stock_png SYSTEM PRIVATE "${NEURALENGINE_STB_DIR}")

add_executable(studio_frames studio_frames.cpp)
target_link_libraries(studio_frames PRIVATE studio_core neuralengine_support)

if(TARGET lucid_making)
  add_executable(lucid_times lucid_times.cpp)
  target_link_libraries(lucid_times PRIVATE lucid_making)
  target_compile_options(lucid_times PRIVATE -O1)
endif()

if(TARGET neuralengine::learning)
  target_compile_definitions(neuralengine_bench PRIVATE NEURALENGINE_HAS_LEARNING)
endif()
