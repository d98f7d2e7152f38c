neuralengine_provide(AUTO eigen Eigen3)
if(NOT eigen OR NOT UNIX)
  return()
endif()

add_library(lucid_field STATIC
  field.cpp files.cpp fit.cpp hidden.cpp kernels.cpp lift.cpp page.cpp pictures.cpp ply.cpp ply_reader.cpp
  reference.cpp region.cpp relief.cpp renderer.cpp visible.cpp world.cpp world_file.cpp)
set_source_files_properties(kernels.cpp pictures.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(lucid_field PROPERTIES UNITY_BUILD_BATCH_SIZE 20)
target_include_directories(lucid_field SYSTEM PRIVATE "${NEURALENGINE_STB_DIR}")
target_include_directories(lucid_field PUBLIC ..)
target_link_libraries(lucid_field PUBLIC neuralengine::neuralengine ${eigen} PRIVATE hwy::hwy)
neuralengine_embed_files(lucid_field web/camera.js web/gestures.js web/lucid.css web/lucid.html web/lucid.js
  web/painter.js web/shaders.js web/unpack.js web/workshops.js)

if(NOT TARGET neuralengine::learning)  # It reads .npy files.
  return()
endif()

add_library(lucid_making STATIC
  crew.cpp depth_file.cpp lights.cpp models.cpp placing.cpp scene_maker.cpp scene_shot.cpp worker.cpp workshop.cpp)
target_link_libraries(lucid_making PUBLIC lucid_field studio_core nlohmann_json::nlohmann_json PRIVATE neuralengine::learning)

add_executable(lucid commands.cpp main.cpp)
target_link_libraries(lucid PRIVATE lucid_making studio_writer neuralengine::host neuralengine_cli11)
target_compile_definitions(lucid PRIVATE
  STUDIO_MODEL="${PROJECT_BINARY_DIR}/studio/studio.gguf" LUCID_WORLDS="${CMAKE_CURRENT_SOURCE_DIR}/worlds")
target_compile_options(lucid PRIVATE -O1)  # It builds in half the time, and nothing here is hot.
if(TARGET neuralengine::player)
  neuralengine_provide(AUTO imgui imgui)
  target_sources(lucid PRIVATE walker.cpp window.cpp)
  target_link_libraries(lucid PRIVATE neuralengine::player ${imgui})
  target_compile_definitions(lucid PRIVATE LUCID_HAS_WINDOW)
endif()
neuralengine_provide(AUTO httplib httplib)
if(httplib)
  target_sources(lucid PRIVATE server.cpp)
  target_link_libraries(lucid PRIVATE ${httplib})
  target_compile_definitions(lucid PRIVATE LUCID_HAS_SERVER)
endif()
