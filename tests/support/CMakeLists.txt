# Shared by the tests and the benchmarks.
add_library(neuralengine_support STATIC fields.cpp random_world.cpp trained_field.cpp)
target_include_directories(neuralengine_support PUBLIC .. ../../examples ../../lab ../../src)
target_link_libraries(neuralengine_support PUBLIC neuralengine::neuralengine neuralengine::authoring)
if(TARGET neuralengine::jit)
  target_link_libraries(neuralengine_support PUBLIC neuralengine::jit)
  target_compile_definitions(neuralengine_support PUBLIC NEURALENGINE_HAS_JIT)
endif()
target_compile_definitions(neuralengine_support PUBLIC
  NEURALENGINE_DATA="${PROJECT_SOURCE_DIR}/tests/data"
  NEURALENGINE_TRAINED="${PROJECT_SOURCE_DIR}/lab/trained"
  NEURALENGINE_CARTRIDGES="${PROJECT_BINARY_DIR}/cartridges")

# Replaces operator new with one that counts.
add_library(neuralengine_heap_meter OBJECT heap_meter.cpp)
target_link_libraries(neuralengine_heap_meter PUBLIC neuralengine::core)
target_include_directories(neuralengine_heap_meter PUBLIC ..)
