# It needs only the core, and takes the compiled kernels where they are built.
add_library(neuralengine_c SHARED boundary.cpp cartridge.cpp engine.cpp renderer.cpp worlds.cpp)
neuralengine_publish(neuralengine_c c)
set_target_properties(neuralengine_c PROPERTIES SOVERSION 1
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(neuralengine_c PRIVATE ..
  INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
            "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_definitions(neuralengine_c PRIVATE NEURALENGINE_BUILDING_C)
target_link_libraries(neuralengine_c PRIVATE neuralengine::core)
if(TARGET neuralengine::neuralengine)
  target_link_libraries(neuralengine_c PRIVATE neuralengine::neuralengine)
  target_compile_definitions(neuralengine_c PRIVATE NEURALENGINE_HAS_KERNELS)
endif()
if(NOT MSVC)
  target_compile_options(neuralengine_c PRIVATE -fexceptions)
endif()
# Nothing of C++ is exported, so it cannot clash with another copy in the host.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(neuralengine_c PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
