if(NEURALENGINE_TOOLS)
  neuralengine_provide(ON cli11 CLI11)
else()
  neuralengine_choose_part(host cli11 CLI11)
endif()
if(NOT cli11)
  return()
endif()
add_library(neuralengine_cli11 INTERFACE)  # For the command and the lab.
target_link_libraries(neuralengine_cli11 INTERFACE ${cli11})

add_library(neuralengine_host STATIC
  frame_sequence.cpp frames.cpp game_main.cpp name_filter.cpp npy.cpp options.cpp play.cpp
  render.cpp rollout.cpp wav.cpp window.cpp)
neuralengine_publish(neuralengine_host host)
target_include_directories(neuralengine_host PRIVATE ..)
target_link_libraries(neuralengine_host PUBLIC neuralengine::neuralengine)
neuralengine_link_parts(neuralengine_host ${neuralengine_host_parts})
neuralengine_use_headers(neuralengine_host ${cli11} nlohmann_json::nlohmann_json)
get_target_property(type ${cli11} TYPE)
if(NOT type STREQUAL "INTERFACE_LIBRARY")  # Some packages of CLI11 are compiled.
  target_link_libraries(neuralengine_host PRIVATE ${cli11})
endif()
if(NOT MSVC)
  target_compile_options(neuralengine_host PRIVATE -fexceptions)
endif()

neuralengine_provide(AUTO xtensor_target xtensor)
if(xtensor_target)
  neuralengine_use_headers(neuralengine_host ${xtensor_target})
  set_source_files_properties(npy.cpp PROPERTIES COMPILE_DEFINITIONS NEURALENGINE_HAS_XTENSOR)
  neuralengine_uses_xtensor(npy.cpp)
endif()
