neuralengine_choose_part(learning libraries Eigen3 xtensor)
if(NOT libraries)
  return()
endif()

add_library(neuralengine_learning STATIC
  src/arrays.cpp
  src/best_arithmetic.cpp
  src/checkpoint.cpp
  src/dataset.cpp
  src/images.cpp
  src/int8.cpp
  src/layers.cpp
  src/least_squares.cpp
  src/losses.cpp
  src/matrix.cpp
  src/memlp/files.cpp
  src/memlp/learner.cpp
  src/memlp/model.cpp
  src/memlp/terrain.cpp
  src/mlp.cpp
  src/operations.cpp
  src/optimizers.cpp
  src/predictor.cpp
  src/rearranging.cpp
  src/tensor.cpp
  src/trainable_network.cpp
  src/training.cpp)
set_source_files_properties(src/least_squares.cpp src/arithmetic.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
neuralengine_uses_xtensor(src/arrays.cpp)
neuralengine_publish(neuralengine_learning learning include)
target_link_libraries(neuralengine_learning PUBLIC neuralengine::neuralengine)
neuralengine_use_headers(neuralengine_learning ${libraries} nlohmann_json::nlohmann_json)
target_include_directories(neuralengine_learning PRIVATE ../src)
if(NOT MSVC)
  # A host's -ffast-math would assume away the NaNs that are to be refused.
  target_compile_options(neuralengine_learning PUBLIC -fexceptions PRIVATE -fno-fast-math)
endif()

# A copy of the inner loops for one instruction set. It is always optimised: that also inlines the
# standard library, of which the linker might otherwise give this copy to a CPU that cannot run it.
function(add_arithmetic name)
  set(target neuralengine_${name}_arithmetic)
  add_library(${target} OBJECT src/arithmetic.cpp)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_compile_definitions(${target} PRIVATE Eigen=NeuralEngineEigen_${name} EIGEN_NO_DEBUG
    EIGEN_DONT_PARALLELIZE NEURALENGINE_ARITHMETIC=${name}_arithmetic)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -O3 -fno-fast-math ${ARGN})
  endif()
  neuralengine_use_headers(${target} ${libraries})
  neuralengine_uses_avx(${target})
  target_sources(neuralengine_learning PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

add_arithmetic(plain)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" AND NOT MSVC)
  add_arithmetic(avx2 -mavx2 -mfma)
  add_arithmetic(avx512 -mavx512f -mavx512dq -mfma)
  target_compile_definitions(neuralengine_learning PRIVATE NEURALENGINE_WIDE_ARITHMETIC)
endif()
