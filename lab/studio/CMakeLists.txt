add_library(studio_core STATIC
  answer.cpp document.cpp draft.cpp ground.cpp plain.cpp references.cpp saving.cpp shorthand.cpp workshop.cpp)
target_link_libraries(studio_core PUBLIC neuralengine::authoring neuralengine::neuralengine)

add_executable(studio main.cpp)
target_link_libraries(studio PRIVATE studio_core neuralengine::host neuralengine_cli11)
target_compile_definitions(studio PRIVATE STUDIO_MODEL="${PROJECT_BINARY_DIR}/studio/studio.gguf")
if(TARGET neuralengine::player)
  neuralengine_provide(AUTO imgui imgui)
  target_sources(studio PRIVATE window.cpp)
  target_link_libraries(studio PRIVATE neuralengine::player ${imgui})
  target_compile_definitions(studio PRIVATE STUDIO_HAS_WINDOW)
endif()

# Not by its CMake package, which in conda-forge's build asks for Vulkan's and BLAS's headers too.
set(llama_prefix "${PROJECT_BINARY_DIR}/studio/llama")  # where scripts/run puts it
find_path(NEURALENGINE_LLAMA_DIR llama-cpp.h HINTS "${llama_prefix}/include")
find_library(NEURALENGINE_LLAMA_LIBRARY llama HINTS "${llama_prefix}/lib")
if(NEURALENGINE_LLAMA_DIR AND NEURALENGINE_LLAMA_LIBRARY)
  # A library apart, so that nothing else sees the other headers in that directory.
  add_library(studio_writer STATIC llama_writer.cpp)
  target_include_directories(studio_writer SYSTEM PRIVATE "${NEURALENGINE_LLAMA_DIR}")
  target_link_libraries(studio_writer PRIVATE "${NEURALENGINE_LLAMA_LIBRARY}")
else()
  add_library(studio_writer STATIC no_writer.cpp)
endif()
target_link_libraries(studio_writer PUBLIC neuralengine::core)
target_link_libraries(studio PRIVATE studio_writer)
